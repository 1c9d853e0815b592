package io.redjay.internal.engine;

import io.redjay.internal.store.RedisKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** Walks over a cache, one primary at a time, remembering that primary's keys to drop the ones that SCAN repeats. */
final class EntryIterator implements Iterator<Cache.Entry<Object, Object>> {
    private static final int FIRST_CAPACITY = 4096;
    /** The server works on one while the caller is given the other. */
    private static final int BATCHES_UNDER_WAY = 2;

    private final List<EntryScan> scans;
    private final Coding coding;
    private final Reads reads;
    private final Writes writes;

    private final Queue<Seen> ready = new ArrayDeque<>();
    private final Set<RedisKey> met = new HashSet<>(FIRST_CAPACITY);
    private @Nullable Target last;

    EntryIterator(List<EntryScan> scans, Coding coding, Reads reads, Writes writes) {
        this.scans = new ArrayList<>(scans);
        this.coding = coding;
        this.reads = reads;
        this.writes = writes;
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && !scans.isEmpty()) {
            requestAhead();
            collect(scans.get(0));
        }
        return !ready.isEmpty();
    }

    @Override
    public Cache.Entry<Object, Object> next() {
        long startedAt = System.nanoTime();
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Seen seen = ready.remove();
        last = seen.target();
        reads.record(List.of(seen), startedAt).await();
        return new CacheEntry<>(seen.key(), Objects.requireNonNull(seen.value()));
    }

    @Override
    public void remove() {
        if (last == null) {
            throw new IllegalStateException("Call next() before each remove()");
        }
        writes.remove(last);
        last = null;
    }

    private void requestAhead() {
        int underWay = 0;
        for (int i = 0; i < scans.size() && underWay < BATCHES_UNDER_WAY; i++) {
            EntryScan scan = scans.get(i);
            while (scan.hasMoreToRequest() && underWay + scan.batchesUnderWay() < BATCHES_UNDER_WAY) {
                scan.request(Long.MAX_VALUE, coding::targetOf, false);
            }
            underWay += scan.batchesUnderWay();
        }
    }

    private void collect(EntryScan scan) {
        scan.collect(seen -> {
            if (met.add(seen.id())) {
                ready.add(seen);
            }
        });
        if (!scan.hasMoreToRequest() && scan.batchesUnderWay() == 0) {
            scans.remove(0);
            met.clear();
        }
    }
}
