package io.redjay.internal.engine;

import io.redjay.internal.store.KeyScan;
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
    private final Queue<KeyScan> scans;
    private final Tiers tiers;
    private final Coding coding;
    private final Reads reads;
    private final Writes writes;

    private final Queue<Target> unread = new ArrayDeque<>();
    private final Queue<Seen> ready = new ArrayDeque<>();
    private Set<RedisKey> met = new HashSet<>();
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
        while (ready.isEmpty() && !(unread.isEmpty() && scans.isEmpty())) {
            if (unread.isEmpty()) {
                scan();
            } else {
                read();
            }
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

    private void scan() {
        KeyScan scan = scans.element();
        List<RedisKey> ids = new ArrayList<>();
        scan.next(ids).await();
        for (RedisKey id : ids) {
            Target target = met.add(id) ? coding.targetOf(id) : null;
            if (target != null) {
                unread.add(target);
            }
        }
        if (scan.isDone()) {
            scans.remove();
            met = new HashSet<>();
        }
    }

    // The keys leave the queue only once they are read, so a call that failed can be repeated.
    private void read() {
        List<Seen> read = new ArrayList<>();
        Chunks.<Target, Target>overlapping(
                unread.stream().limit(tiers.readAhead()).toList(), target -> target, target -> 0, targets -> {
                    List<Seen> entries = new ArrayList<>(targets.size());
                    return tiers.inspect(targets, entries).then(() -> read.addAll(entries));
                });
        for (Seen seen : read) {
            unread.remove();
            if (seen.isPresent()) {
                ready.add(seen);
            }
        }
    }
}
