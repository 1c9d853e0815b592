package io.redjay.internal.engine;

import io.redjay.internal.near.Copy;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every read passes through here: its statistics, its access expiry and its loader. */
public final class Reads {
    /** Every key's lease is renewed each second while the loader runs, which sets a limit. */
    private static final int KEYS_PER_LOAD = 10_000;

    private final Tiers tiers;
    private final Access access;
    private final Statistics statistics;
    private final @Nullable Loads readThrough;

    Reads(Tiers tiers, Access access, Statistics statistics, @Nullable Loads readThrough) {
        this.tiers = tiers;
        this.access = access;
        this.statistics = statistics;
        this.readThrough = readThrough;
    }

    public @Nullable Object get(Object key) {
        // Read here, not by a ticker thread, which would be late after a pause.
        long now = System.nanoTime();
        Copy copy = tiers.hit(key, now);
        if (copy != null && (copy.isPresent() ? access.ignores(copy, now) : readThrough == null)) {
            Object value = copy.value();
            statistics.read(value == null ? 0 : 1, value == null ? 1 : 0, now);
            return value;
        }
        return getSlowly(key, copy, now);
    }

    public Map<Object, Object> getAll(Set<?> keys) {
        Gathering gathering = new Gathering(keys.size());
        Overlap.run(
                gathering::fetch,
                overlap -> Chunks.each(keys, (List<Object> chunk) -> {
                    long startedAt = System.nanoTime();
                    List<Seen> nearby = new ArrayList<>();
                    tiers.lookNearby(chunk, nearby::add, miss -> overlap.add(miss, miss.id(), 0));
                    gathering.add(nearby, startedAt);
                }));
        gathering.load();
        return gathering.found;
    }

    public boolean containsKey(Object key) {
        Copy copy = tiers.hit(key, System.nanoTime());
        return copy != null ? copy.isPresent() : tiers.fetch(key, null).isPresent();
    }

    /** Counts entries as read by the caller. */
    void record(List<Seen> seen, long startedAt) {
        statistics.read(seen, startedAt);
        access.record(seen);
    }

    private @Nullable Object getSlowly(Object key, @Nullable Copy copy, long startedAt) {
        Seen seen = copy != null
                ? Seen.nearby(key, copy)
                : tiers.fetch(key, readThrough == null ? null : readThrough.bid());
        record(List.of(seen), startedAt);
        if (readThrough == null || seen.isPresent()) {
            return seen.value();
        }
        Map<Object, Object> loaded = new HashMap<>(2);
        readThrough.readThrough(List.of(seen), false, loaded::put);
        return loaded.get(key);
    }

    /** What one {@code getAll} has found, and what it has yet to load. */
    private final class Gathering {
        final Map<Object, Object> found;
        private List<Seen> toLoad = new ArrayList<>();

        Gathering(int keys) {
            found = new HashMap<>((int) (keys / 0.75f) + 1);
        }

        Pending fetch(List<Target> targets) {
            long startedAt = System.nanoTime();
            List<Seen> seen = new ArrayList<>(targets.size());
            return tiers.fetch(targets, seen).then(() -> add(seen, startedAt));
        }

        void add(List<Seen> seen, long startedAt) {
            record(seen, startedAt);
            for (Seen entry : seen) {
                Object value = entry.value();
                if (value != null) {
                    found.put(entry.key(), value);
                } else if (readThrough != null) {
                    toLoad.add(entry);
                }
            }
            if (toLoad.size() >= KEYS_PER_LOAD) {
                load();
            }
        }

        void load() {
            if (readThrough != null && !toLoad.isEmpty()) {
                List<Seen> absent = toLoad;
                toLoad = new ArrayList<>();
                readThrough.readThrough(absent, true, found::put);
            }
        }
    }
}
