package io.redjay.internal.engine;

import io.redjay.internal.near.Copy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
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
        return getSlowly(key, now);
    }

    public Map<Object, Object> getAll(Set<?> keys) {
        Map<Object, Object> found = new HashMap<>((int) (keys.size() / 0.75f) + 1);
        List<Seen> toLoad = new ArrayList<>();
        Chunks.<Object, Object>overlapping(keys, key -> key, key -> 0, chunk -> {
            long startedAt = System.nanoTime();
            List<Seen> seen = new ArrayList<>(chunk.size());
            return tiers.look(chunk, seen).then(() -> {
                record(seen, startedAt);
                for (Seen entry : seen) {
                    if (needsLoad(entry)) {
                        toLoad.add(entry);
                    } else if (entry.isPresent()) {
                        found.put(entry.key(), entry.value());
                    }
                }
                if (toLoad.size() >= KEYS_PER_LOAD) {
                    load(toLoad, true, found::put);
                }
            });
        });
        load(toLoad, true, found::put);
        return found;
    }

    public boolean containsKey(Object key) {
        Copy copy = tiers.hit(key, System.nanoTime());
        return copy != null ? copy.isPresent() : tiers.look(key).isPresent();
    }

    /** Counts entries as read by the caller. */
    void record(List<Seen> seen, long startedAt) {
        statistics.read(seen, startedAt);
        access.record(seen);
    }

    private @Nullable Object getSlowly(Object key, long startedAt) {
        Seen seen = tiers.look(key);
        record(List.of(seen), startedAt);
        if (!needsLoad(seen)) {
            return seen.value();
        }
        Map<Object, Object> loaded = new HashMap<>(2);
        load(new ArrayList<>(List.of(seen)), false, loaded::put);
        return loaded.get(key);
    }

    private boolean needsLoad(Seen seen) {
        return readThrough != null && !seen.isPresent();
    }

    private void load(List<Seen> toLoad, boolean bulk, BiConsumer<Object, Object> results) {
        if (readThrough != null && !toLoad.isEmpty()) {
            List<Seen> absent = List.copyOf(toLoad);
            toLoad.clear();
            readThrough.readThrough(absent, bulk, results);
        }
    }
}
