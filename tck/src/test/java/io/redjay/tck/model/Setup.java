package io.redjay.tck.model;

import static javax.cache.expiry.Duration.ONE_HOUR;
import static javax.cache.expiry.Duration.ZERO;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;

/** One configuration of a cache. */
record Setup(
        Policy policy,
        boolean nearCache,
        boolean readThrough,
        boolean writeThrough,
        boolean statistics,
        Listener listener) {

    enum Listener {
        NONE,
        WITHOUT_OLD_VALUES,
        WITH_OLD_VALUES
    }

    /** A life is zero or outlasts the test, so that no outcome depends on the clock. */
    @SuppressWarnings("ImmutableEnumChecker") // the factories hold no state
    enum Policy {
        ETERNAL(world -> new EternalExpiryPolicy()),
        CREATED(world -> new CreatedExpiryPolicy(ONE_HOUR)),
        MODIFIED(world -> new ModifiedExpiryPolicy(ONE_HOUR)),
        ACCESSED(world -> new AccessedExpiryPolicy(ONE_HOUR)),
        TOUCHED(world -> new TouchedExpiryPolicy(ONE_HOUR)),
        CREATED_ZERO(world -> new CreatedExpiryPolicy(ZERO)),
        TOUCHED_ZERO(world -> new TouchedExpiryPolicy(ZERO)),
        /** Answers as each step's {@link Weather} says. */
        CUSTOM(world -> world);

        final Function<World, ExpiryPolicy> factory;

        Policy(Function<World, ExpiryPolicy> factory) {
            this.factory = factory;
        }
    }

    static List<Setup> allWith(Policy policy) {
        List<Setup> setups = new ArrayList<>();
        for (Listener listener : Listener.values()) {
            for (int on = 0; on < 16; on++) {
                setups.add(new Setup(policy, (on & 1) != 0, (on & 2) != 0, (on & 4) != 0, (on & 8) != 0, listener));
            }
        }
        return setups;
    }
}
