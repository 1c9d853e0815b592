package io.redjay.internal.near;

import io.redjay.internal.redis.Slots;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The right to serve the copies that were read over one connection.
 *
 * <p>A heartbeat sent at time t proves that every invalidation from before t has arrived, so it extends the lease to
 * t plus {@code max-staleness}. Copies are dropped in bulk without touching them: each carries the generation in which
 * it was read, and a slot or the whole lease can be moved past that.
 */
final class Lease {
    static final int REFUSED = -1;

    private volatile long validUntil = System.nanoTime();
    private volatile int generation;
    private volatile int oldestGeneration;
    private volatile int @Nullable [] oldestGenerationBySlot;
    private volatile BitSet slots = new BitSet();
    private final AtomicLong caughtUpTo = new AtomicLong(validUntil);
    private boolean revoked;

    boolean covers(int slot, int copyGeneration, long now) {
        return now - validUntil < 0 && (copyGeneration == generation || survives(slot, copyGeneration));
    }

    /** Every invalidation from before {@code time} has been dealt with. */
    void caughtUp(long time) {
        caughtUpTo.accumulateAndGet(time, (known, latest) -> latest - known > 0 ? latest : known);
    }

    boolean hasCaughtUp(long time) {
        return caughtUpTo.get() - time > 0;
    }

    private boolean survives(int slot, int copyGeneration) {
        int[] bySlot = oldestGenerationBySlot;
        return copyGeneration >= oldestGeneration && (bySlot == null || copyGeneration >= bySlot[slot]);
    }

    /** The generation of a copy that is read now, or {@link #REFUSED} if changes in its slot might not be pushed. */
    int admit(int slot) {
        // In this order, a copy that races with revoke() gets the generation that is dropped.
        int current = generation;
        return slots.get(slot) ? current : REFUSED;
    }

    /** Returns whether the slots have changed. They are dropped before the time moves, so no hit falls between. */
    synchronized boolean renew(long until, BitSet provenSlots) {
        if (revoked) {
            return false;
        }
        boolean changed = !provenSlots.equals(slots);
        if (changed) {
            BitSet lost = (BitSet) slots.clone();
            lost.andNot(provenSlots);
            slots = provenSlots;
            drop(lost);
        }
        if (until - validUntil > 0) {
            validUntil = until;
        }
        return changed;
    }

    private void drop(BitSet lost) {
        if (!lost.isEmpty()) {
            int[] known = oldestGenerationBySlot;
            int[] bySlot = known != null ? known : new int[Slots.COUNT];
            int next = generation + 1;
            lost.stream().forEach(slot -> bySlot[slot] = next);
            oldestGenerationBySlot = bySlot;
            generation = next;
        }
    }

    synchronized void dropAll() {
        oldestGeneration = generation + 1;
        generation = oldestGeneration;
    }

    synchronized void revoke() {
        revoked = true;
        slots = new BitSet();
        dropAll();
    }
}
