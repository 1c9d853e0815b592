package io.redjay.internal.engine;

import io.redjay.internal.near.Copy;
import io.redjay.internal.store.Observation;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.RedisKey;
import org.jspecify.annotations.Nullable;

/**
 * What one look at an entry showed.
 *
 * @param value the caller's own instance; null if the entry is absent, being loaded or unreadable
 * @param stored the bytes in Redis, unless a near copy answered
 * @param copy the near copy, if it answered
 * @param observation set if the read asked for the entry's life
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Seen(
        Target target,
        @Nullable Object value,
        byte @Nullable [] stored,
        @Nullable Copy copy,
        @Nullable Observation observation,
        Note note) {
    enum Note {
        NONE,
        /** Redis did not answer, and the cache's settings call that a miss. */
        UNAVAILABLE,
        /** The entry is in its grace period. Its old bytes are in the observation. */
        EXPIRED,
        /** The key was free, and the read has taken its load lease, which the caller must pass to a contest. */
        LEASED
    }

    static Seen nearby(Object key, Copy copy) {
        return new Seen(new Target(key, copy.redisKey()), copy.value(), null, copy, null, Note.NONE);
    }

    static Seen unavailable(Target target) {
        return new Seen(target, null, null, null, null, Note.UNAVAILABLE);
    }

    static Seen expired(Target target, Observation observation) {
        return new Seen(target, null, null, null, observation, Note.EXPIRED);
    }

    /** How long the entry has left, or {@link Long#MAX_VALUE} if the read did not learn that. */
    long nanosLeft(long now) {
        if (copy != null) {
            return copy.expiresAt() - now;
        }
        return observation != null && observation.isComplete() ? observation.expiresAt() - now : Long.MAX_VALUE;
    }

    Object key() {
        return target.key();
    }

    RedisKey id() {
        return target.id();
    }

    boolean isPresent() {
        return value != null;
    }

    /** Whether the key holds something that is no value to this JVM, but may be one to another. */
    boolean isUnreadable() {
        return value == null && !Placeholder.orNothing(stored);
    }
}
