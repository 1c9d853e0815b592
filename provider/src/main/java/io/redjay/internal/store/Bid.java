package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import java.time.Duration;

/** A {@link Placeholder} with which a caller tries for a load lease, and how long that lasts without a renewal. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Bid(byte[] placeholder, Duration hold) {
    /** For a holder that others wait for, and that renews its lease. */
    public static Bid renewed(byte[] placeholder) {
        return new Bid(placeholder, LeaseStore.HOLD);
    }

    /** Takes the lease if the key is free, and otherwise returns what it holds. */
    Command claimFreeKey(RedisKey key) {
        return Write.create(key, placeholder, hold.toMillis());
    }

    /** The same, but returns only whether it did. */
    Command takeFreeKey(RedisKey key) {
        return Write.createBlindly(key, placeholder, hold.toMillis());
    }
}
