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
            advance(scans.get(0));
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

    private void advance(EntryScan scan) {
        if (scan.isEnding() && scans.size() > 1) {
            scans.get(1).lookAhead();
        }
        scan.next(Long.MAX_VALUE, coding::targetOf, false, seen -> {
            if (met.add(seen.id())) {
                ready.add(seen);
            }
        });
        if (scan.isDone()) {
            scans.remove(0);
            met.clear();
        }
    }
}
