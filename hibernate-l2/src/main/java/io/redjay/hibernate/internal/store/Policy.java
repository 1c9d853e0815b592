package io.redjay.hibernate.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.settings.OnFailure;
import io.redjay.internal.settings.RegionSettings;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How one kind of data is kept current.
 *
 * @param region its name in the settings
 */
public record Policy(String region, RegionSettings settings, Strictness strictness) {
    /** What a hit may miss. */
    public enum Strictness {
        /** No commit: changes are locked beforehand, and a transaction fences unless the settings say otherwise. */
        STRICT,
        /** The commits of the last {@code max-staleness}. */
        NONSTRICT,
        /** Nothing that matters: the data never changes, or is checked against other data. */
        UNCHANGING
    }

    boolean locks() {
        return strictness == Strictness.STRICT;
    }

    boolean fences() {
        return locks() && settings.transactionFence();
    }

    OnFailure onFailure() {
        return settings.cache().onFailure();
    }

    /** An entry's life in milliseconds, as the scripts take it. */
    byte[] life() {
        Duration ttl = settings.cache().ttl();
        long jitter = settings.cache().ttlJitter().toMillis();
        return ttl == null
                ? new byte[0]
                : Command.word(ttl.toMillis() + ThreadLocalRandom.current().nextLong(jitter + 1));
    }
}
