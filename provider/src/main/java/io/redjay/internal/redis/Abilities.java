package io.redjay.internal.redis;

import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What Redjay can do without, and whether the servers have it. Once one server lacks a thing, none is asked for it. */
public final class Abilities {
    private static final Logger LOG = LoggerFactory.getLogger(Abilities.class);

    private final AtomicBoolean trackingRefused = new AtomicBoolean();
    private volatile boolean lacksIfEq;

    void learn(Handshake handshake) {
        if (handshake.server().lacksIfEq()) {
            lacksIfEq = true;
        }
        String refusal = handshake.trackingRefusal();
        if (refusal != null && trackingRefused.compareAndSet(false, true)) {
            LOG.warn("Redis refused CLIENT TRACKING, so Redjay runs without its near cache: {}", refusal);
        }
    }

    public boolean tracks() {
        return !trackingRefused.get();
    }

    /** Whether {@code SET IFEQ} is worth trying. */
    public boolean hasIfEq() {
        return !lacksIfEq;
    }

    /** A proxy may claim a version whose commands it does not all have. */
    public void refusedIfEq() {
        lacksIfEq = true;
    }
}
