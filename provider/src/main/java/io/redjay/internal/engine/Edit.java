package io.redjay.internal.engine;

import io.redjay.internal.store.BlindWrites;
import io.redjay.internal.store.RedisKey;
import org.jspecify.annotations.Nullable;

/**
 * One put or removal of a bulk call. Most need no more than this; the others become a {@link Change}.
 *
 * @param value null to remove
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Edit(Object key, RedisKey id, @Nullable Object value, byte @Nullable [] encoded)
        implements Encoded, BlindWrites.Item {
    /** Throws if the key or the value cannot be stored. */
    static Edit put(Object key, Object value, Coding coding) {
        return new Edit(key, coding.id(key), value, coding.values.encode(value));
    }

    static Edit removal(Target target) {
        return new Edit(target.key(), target.id(), null, null);
    }

    @Override
    public long bytes() {
        return encoded == null ? 0 : encoded.length;
    }

    Change toChange(Coding coding) {
        Operation operation = value == null ? Operation.REMOVE_IN_BULK : Operation.PUT;
        return new Change(operation, new Target(key, id), value, encoded, coding);
    }
}
