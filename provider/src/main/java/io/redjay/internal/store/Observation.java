package io.redjay.internal.store;

import io.redjay.internal.redis.Connection;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a {@code GET} and a {@code PTTL} showed of one key. A read fills it in, or a write on its way back. */
public class Observation {
    private static final long UNKNOWN = Long.MIN_VALUE;
    private static final long GONE = -2;

    // Taken before the commands leave, so a life counted from here ends no later than the server's.
    private final long startedAt = System.nanoTime();
    private byte @Nullable [] stored;
    private long life = UNKNOWN;
    private boolean sawValue;
    private long graceMillis;

    /** Whether Redis should track the key. */
    protected boolean tracks() {
        return false;
    }

    /** Redis has just read the key for {@code connection}. Called in order with its pushes; must not block. */
    protected void onRead(Connection connection, int slot) {}

    /** The bytes at the key, or null if there were none. */
    public final byte @Nullable [] stored() {
        return stored;
    }

    /** False if either reply is missing, or if the key came or went between the two. */
    public final boolean isComplete() {
        return sawValue && life != UNKNOWN && (stored == null) == (life == GONE);
    }

    /** On the scale of {@link System#nanoTime}. A key that is absent or has no TTL lasts {@link Life#LONGEST}. */
    public final long expiresAt() {
        return startedAt
                + TimeUnit.MILLISECONDS.toNanos(life < 0 ? Life.LONGEST : Math.min(life - graceMillis, Life.LONGEST));
    }

    /** Leaves the grace period out of the life that this reports. */
    public final void discount(Grace grace) {
        graceMillis = grace.millis();
    }

    /** Whether the key was in its grace period. */
    public final boolean hasExpired() {
        return graceMillis > 0 && life >= 0 && life <= graceMillis;
    }

    final void sawValue(byte @Nullable [] bytes) {
        stored = bytes;
        sawValue = true;
    }

    final void sawLife(@Nullable Object reply) {
        life = reply instanceof Long millis ? millis : UNKNOWN;
    }

    final void forget() {
        sawValue = false;
        life = UNKNOWN;
    }
}
