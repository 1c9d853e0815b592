package io.redjay.internal.engine;

import io.redjay.internal.store.KeyScan;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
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
    private static final int KEYS_AHEAD = 2000;

    private final Queue<KeyScan> scans;
    private final Tiers tiers;
    private final Coding coding;
    private final Reads reads;
    private final Writes writes;

    private final List<RedisKey> unread = new ArrayList<>();
    private final Queue<Seen> ready = new ArrayDeque<>();
    private final Set<RedisKey> met = new HashSet<>(FIRST_CAPACITY);
    private @Nullable Target last;

    EntryIterator(List<KeyScan> scans, Tiers tiers, Coding coding, Reads reads, Writes writes) {
        this.scans = new ArrayDeque<>(scans);
        this.tiers = tiers;
        this.coding = coding;
        this.reads = reads;
        this.writes = writes;
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && !scans.isEmpty()) {
            advance(scans.element());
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
        reads.record(List.of(seen), startedAt);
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

    /** The server looks for the next keys while the last ones are decoded. A call that failed can be repeated. */
    private void advance(KeyScan scan) {
        Pending scanning = unread.size() < KEYS_AHEAD ? scan.next(unread) : Pending.DONE;
        List<Seen> read = new ArrayList<>();
        unread.subList(0, tiers.inspectSome(unread, coding::targetOf, read)).clear();
        for (Seen seen : read) {
            if (seen.isPresent() && met.add(seen.id())) {
                ready.add(seen);
            }
        }
        scanning.await();
        if (scan.isDone() && unread.isEmpty()) {
            scans.remove();
            met.clear();
        }
    }
}
