package io.redjay.internal.engine;

import io.redjay.internal.codec.CodecOptions;
import io.redjay.internal.codec.Keys;
import io.redjay.internal.codec.Values;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.RedisKey;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins one cache's codec to its keyspace, and holds it to its configured types. */
final class Coding {
    private static final byte[] NO_PREFIX = {};

    final Keyspace keyspace;
    final Keys keys;
    final Values values;

    private final CodecOptions options;
    private final @Nullable Function<Object, ?> shardKey;
    private final Keys shards;

    Coding(Keyspace keyspace, CodecOptions options, @Nullable Function<Object, ?> shardKey) {
        this.keyspace = keyspace;
        this.options = options;
        this.keys = new Keys(options);
        this.values = new Values(options);
        this.shardKey = shardKey;
        this.shards = new Keys(new CodecOptions(
                options.cacheName(),
                options.classLoader(),
                options.maxValueSize(),
                false,
                options.allowedClasses(),
                List.of(),
                false,
                Object.class,
                Object.class,
                null,
                null,
                false));
    }

    Target target(Object key) {
        return new Target(key, id(key));
    }

    RedisKey id(Object key) {
        byte[] prefix = keyspace.entryPrefix();
        if (shardKey != null) {
            Object shard = shardKey.apply(key);
            prefix = shard == null ? prefix : keyspace.entryPrefix(shards.encode(NO_PREFIX, shard));
        }
        return keyspace.entry(keys.encode(prefix, key));
    }

    /** For a key that is used after the call has returned, when its caller may have changed it. */
    Object snapshot(Object key) {
        return keys.retain(key).value();
    }

    /** A loader or a processor may have changed its key, whose near copy would then hold another key's value. */
    @SuppressWarnings("ReferenceEquality") // an immutable key is its own copy
    boolean isIntact(Target target) {
        Object key = target.key();
        return keys.retain(key).value() == key || id(key).equals(target.id());
    }

    /** Null if the key is not an entry's, or not one that this JVM can read. */
    @Nullable
    Target targetOf(RedisKey id) {
        Object key = keyspace.isEntry(id) ? keys.decode(id.bytes(), keyspace.keyOffset(id)) : null;
        return options.keyType().isInstance(key) ? new Target(Objects.requireNonNull(key), id) : null;
    }

    @Nullable
    Object decode(byte @Nullable [] stored) {
        return stored == null || Placeholder.is(stored) ? null : values.decode(stored);
    }

    Seen seen(Target target, byte @Nullable [] stored) {
        return new Seen(target, decode(stored), stored, null, null, Seen.Note.NONE);
    }

    /** For values that do not pass through the API's checks: those of loaders and entry processors. */
    void checkType(Object value) {
        if (!options.valueType().isInstance(value)) {
            throw new ClassCastException("Cache " + options.cacheName() + " holds values of "
                    + options.valueType().getName() + ", not "
                    + value.getClass().getName());
        }
    }
}
