package io.redjay.internal.engine;

import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Slots;
import io.redjay.internal.store.RedisKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one cache that may be older in Redis than this manager's last write, and so may not be served until
 * they are deleted. When the record is full, a key's whole slot is doubted in its place.
 *
 * <p>Each doubt has a stamp, so that a deletion settles only those that were raised before it began.
 */
final class Doubts {
    private static final long MOST_BYTES = 8 << 20;
    private static final long BYTES_PER_KEY = 120;

    // One deleter at a time, since a second might delete what has been put after the first settled the doubt.
    final Lock deletingKeys = new ReentrantLock();
    final Lock deletingSlots = new ReentrantLock();
    final AtomicBoolean deletionIsScheduled = new AtomicBoolean();

    private final Queue<Request> stragglers = new ConcurrentLinkedQueue<>();
    private final ConcurrentMap<RedisKey, Long> keys = new ConcurrentHashMap<>();
    private volatile @Nullable AtomicLongArray slots;
    private volatile boolean any;
    private long bytes;
    private long lastStamp;

    boolean isEmpty() {
        return !any;
    }

    boolean covers(RedisKey id) {
        if (!any) {
            return false;
        }
        AtomicLongArray bySlot = slots;
        return keys.containsKey(id) || (bySlot != null && bySlot.get(id.slot()) != 0);
    }

    /** Whether the key itself is on record, as opposed to its slot. */
    boolean names(RedisKey id) {
        return keys.containsKey(id);
    }

    synchronized void add(RedisKey id) {
        if (keys.replace(id, ++lastStamp) == null) {
            if (bytes + size(id) <= MOST_BYTES) {
                keys.put(id, lastStamp);
                bytes += size(id);
            } else {
                slots().set(id.slot(), lastStamp);
            }
        }
        any = true;
    }

    synchronized void addAll() {
        long[] stamps = new long[Slots.COUNT];
        Arrays.fill(stamps, ++lastStamp);
        slots = new AtomicLongArray(stamps);
        any = true;
    }

    void noteIfStraggling(Request write) {
        if (write.wasUnanswered() && write.mayStillArrive()) {
            stragglers.add(write);
            // Without doubts nobody else looks, and the queue must not grow.
            Request oldest = stragglers.peek();
            while (oldest != null && !oldest.mayStillArrive() && stragglers.remove(oldest)) {
                oldest = stragglers.peek();
            }
        }
    }

    /** A write that has timed out could land after a deletion, and bring back what is old by then. */
    BitSet slotsWithStragglers() {
        stragglers.removeIf(write -> !write.mayStillArrive());
        BitSet awaited = new BitSet();
        stragglers.forEach(write -> write.markSlots(awaited));
        return awaited;
    }

    /** To be read before a deletion begins, and before {@link #slotsWithStragglers}. */
    synchronized long stamp() {
        return lastStamp;
    }

    List<RedisKey> keys() {
        return new ArrayList<>(keys.keySet());
    }

    synchronized BitSet doubtedSlots() {
        BitSet doubted = new BitSet();
        AtomicLongArray bySlot = slots;
        for (int slot = 0; bySlot != null && slot < Slots.COUNT; slot++) {
            doubted.set(slot, bySlot.get(slot) != 0);
        }
        return doubted;
    }

    synchronized void settle(List<RedisKey> deleted, long stamp) {
        for (RedisKey id : deleted) {
            if (keys.getOrDefault(id, Long.MAX_VALUE) <= stamp) {
                keys.remove(id);
                bytes -= size(id);
            }
        }
        any = slots != null || !keys.isEmpty();
    }

    synchronized void settle(BitSet emptied, long stamp) {
        emptied.stream().forEach(slot -> slots().updateAndGet(slot, raised -> raised <= stamp ? 0 : raised));
        if (doubtedSlots().isEmpty()) {
            slots = null;
            any = !keys.isEmpty();
        }
    }

    private AtomicLongArray slots() {
        AtomicLongArray bySlot = slots;
        if (bySlot == null) {
            bySlot = new AtomicLongArray(Slots.COUNT);
            slots = bySlot;
        }
        return bySlot;
    }

    private static long size(RedisKey id) {
        return BYTES_PER_KEY + id.bytes().length;
    }
}
