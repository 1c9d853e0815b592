package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import org.jspecify.annotations.Nullable;

/** Reads one entry. A <i>probe</i> asks for its first bytes only, which for most values is all of them. */
public final class Read extends EntryRequest {
    private static final byte[] GETRANGE = Command.word("GETRANGE");
    private static final byte[] FIRST = Command.word(0);
    private static final byte[] LAST = Command.word(ValueSizes.LARGE - 1);

    private final boolean probe;
    private @Nullable Read rest;

    Read(RedisKey key, Lane lane, boolean probe, @Nullable Observation observation) {
        super(
                key,
                lane,
                Retry.HARMLESS,
                probe ? Command.of(GETRANGE, key.bytes(), FIRST, LAST) : Command.of(GET, key.bytes()),
                true,
                observation);
        this.probe = probe;
    }

    /** The bytes at the key: null if there are none, and empty for a key of another type. Throws if the read failed. */
    public byte @Nullable [] stored() {
        return rest != null ? rest.stored() : storedInReply();
    }

    @Override
    byte @Nullable [] storedIn(@Nullable Object reply) {
        byte[] stored = super.storedIn(reply);
        return probe && stored != null && stored.length == 0 ? null : stored;
    }

    /** The length of what came back, or 0. */
    int length() {
        return succeeded() && reply() instanceof byte[] stored ? stored.length : 0;
    }

    @Override
    public boolean wasUnanswered() {
        return rest != null ? rest.wasUnanswered() : super.wasUnanswered();
    }

    boolean isPlainGet() {
        return !probe && observation == null;
    }

    boolean isCutShort() {
        return probe && length() == ValueSizes.LARGE;
    }

    /** The read of the whole value. It comes after the probe started tracking, so it can be kept on that strength. */
    Read readRest() {
        rest = new Read(key, Lane.BULK, false, null);
        return rest;
    }

    void restArrived() {
        if (observation != null && rest != null) {
            if (rest.succeeded() && observation.isComplete()) {
                observation.sawValue(rest.stored());
            } else {
                observation.forget();
            }
        }
    }
}
