package io.redjay.tck.model;

import java.util.Random;

/**
 * How the user's code behaves during one step.
 *
 * @param unwritable the key that the writer fails on, or {@link #NO_KEY}
 * @param unloadable the key that the loader fails on, or {@link #NO_KEY}
 * @param unknown the key that the loader has no value for
 */
record Weather(int unwritable, int unloadable, int unknown, Life creation, Life update, Life access) {
    static final int NO_KEY = -1;
    static final Weather CALM = new Weather(NO_KEY, NO_KEY, NO_KEY, Life.HOUR, Life.HOUR, Life.HOUR);

    /** An answer of the custom expiry policy. */
    enum Life {
        ZERO,
        HOUR,
        ETERNAL,
        FAILURE,
        UNCHANGED
    }

    static Weather draw(Random random) {
        return new Weather(
                random.nextBoolean() ? random.nextInt(Steps.KEYS) : NO_KEY,
                random.nextBoolean() ? random.nextInt(Steps.KEYS) : NO_KEY,
                random.nextInt(Steps.KEYS),
                // A new entry has no life to leave unchanged.
                Steps.oneOf(random, Life.ZERO, Life.HOUR, Life.ETERNAL, Life.FAILURE),
                Steps.oneOf(random, Life.values()),
                Steps.oneOf(random, Life.values()));
    }
}
