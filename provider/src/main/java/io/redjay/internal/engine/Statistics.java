package io.redjay.internal.engine;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.management.CacheStatisticsMXBean;

/** One cache's JCache statistics, which count only while they are enabled. It also feeds the {@link Counters}. */
public final class Statistics implements CacheStatisticsMXBean {
    private static final float NANOS_PER_MICRO = 1000f;

    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();
    private final LongAdder puts = new LongAdder();
    private final LongAdder removals = new LongAdder();
    private final LongAdder getNanos = new LongAdder();
    private final LongAdder putNanos = new LongAdder();
    private final LongAdder removeNanos = new LongAdder();
    final Counters counters = new Counters();
    private volatile boolean enabled;

    Statistics() {}

    public void setEnabled(boolean enabled) {
        this.enabled = enabled;
    }

    boolean isEnabled() {
        return enabled;
    }

    /** For JCache alone. */
    void read(int hitCount, int missCount, long startedAt) {
        if (enabled && hitCount + missCount > 0) {
            add(hits, hitCount);
            add(misses, missCount);
            getNanos.add(System.nanoTime() - startedAt);
        }
    }

    void read(List<Seen> read, long startedAt) {
        counters.read(read);
        if (enabled) {
            int present = (int) read.stream().filter(Seen::isPresent).count();
            read(present, read.size() - present, startedAt);
        }
    }

    /** For entries that were read from Redis. */
    void fetched(int present, int all, long startedAt) {
        counters.fetched(present, all - present);
        read(present, all - present, startedAt);
    }

    void changed(List<Change> changes, long startedAt) {
        int reads = 0;
        int found = 0;
        int stored = 0;
        int deletions = 0;
        int removed = 0;
        for (Change change : changes) {
            if (change.operation.countsAsRead && change.failure == null) {
                reads++;
                found += change.existed ? 1 : 0;
            }
            if (change.isApplied() && change.operation != Operation.LOAD) {
                stored += change.storedValue() ? 1 : 0;
                deletions += change.value == null ? 1 : 0;
                removed += change.value == null && change.existed ? 1 : 0;
            }
        }
        read(found, reads - found, startedAt);
        changed(stored, deletions, removed, startedAt);
    }

    /** Takes puts alone or removals alone. */
    void edited(List<Edit> edits, long startedAt) {
        int stored = edits.isEmpty() || edits.getFirst().value() == null ? 0 : edits.size();
        changed(stored, edits.size() - stored, 0, startedAt);
    }

    private void changed(int stored, int deletions, int removed, long startedAt) {
        // Only for JCache's statistics does a bulk removal ask whether its entry existed.
        counters.changed(stored, deletions);
        if (!enabled) {
            return;
        }
        long nanos = System.nanoTime() - startedAt;
        add(puts, stored);
        add(putNanos, stored > 0 ? nanos : 0);
        add(removals, removed);
        add(removeNanos, removed > 0 ? nanos : 0);
    }

    @Override
    public void clear() {
        List.of(hits, misses, puts, removals, getNanos, putNanos, removeNanos).forEach(LongAdder::reset);
    }

    @Override
    public long getCacheHits() {
        return hits.sum();
    }

    @Override
    public float getCacheHitPercentage() {
        return 100 * ratio(getCacheHits(), getCacheGets());
    }

    @Override
    public long getCacheMisses() {
        return misses.sum();
    }

    @Override
    public float getCacheMissPercentage() {
        return 100 * ratio(getCacheMisses(), getCacheGets());
    }

    @Override
    public long getCacheGets() {
        return getCacheHits() + getCacheMisses();
    }

    @Override
    public long getCachePuts() {
        return puts.sum();
    }

    @Override
    public long getCacheRemovals() {
        return removals.sum();
    }

    /** Redis evicts without telling its clients, and dropping a near copy removes no entry. */
    @Override
    public long getCacheEvictions() {
        return 0;
    }

    @Override
    public float getAverageGetTime() {
        return ratio(getNanos.sum(), getCacheGets()) / NANOS_PER_MICRO;
    }

    @Override
    public float getAveragePutTime() {
        return ratio(putNanos.sum(), getCachePuts()) / NANOS_PER_MICRO;
    }

    @Override
    public float getAverageRemoveTime() {
        return ratio(removeNanos.sum(), getCacheRemovals()) / NANOS_PER_MICRO;
    }

    private static void add(LongAdder counter, long amount) {
        if (amount != 0) {
            counter.add(amount);
        }
    }

    private static float ratio(long part, long whole) {
        return whole == 0 ? 0 : (float) part / whole;
    }
}
