package io.redjay.internal.engine;

import io.redjay.internal.near.Copy;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.HotCounter;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javax.cache.integration.CacheLoader;
import org.jspecify.annotations.Nullable;

/** Every read passes through here: its statistics, its access expiry and its loader. */
public final class Reads {
    /** Every key's lease is renewed each second while the loader runs, which sets a limit. */
    private static final int KEYS_PER_LOAD = 10_000;

    private final Tiers tiers;
    private final Coding coding;
    private final Access access;
    private final Statistics statistics;
    private final HotCounter nearHits;
    private final Loads loads;
    private final Reloads reloads;
    private final Async async;
    private final @Nullable Loader readThrough;
    private final @Nullable Loader bulkReadThrough;

    Reads(
            Tiers tiers,
            Coding coding,
            Access access,
            Statistics statistics,
            Loads loads,
            Reloads reloads,
            Async async,
            @Nullable CacheLoader<Object, Object> readThrough) {
        this.tiers = tiers;
        this.coding = coding;
        this.access = access;
        this.statistics = statistics;
        this.nearHits = statistics.counters.nearHits;
        this.loads = loads;
        this.reloads = reloads;
        this.async = async;
        this.readThrough = readThrough == null ? null : Loader.of(readThrough, false);
        this.bulkReadThrough = readThrough == null ? null : Loader.of(readThrough, true);
    }

    public @Nullable Object get(Object key) {
        // Read here, not by a ticker thread, which would be late after a pause.
        long now = System.nanoTime();
        Copy copy = tiers.hit(key, now);
        return copy != null && suffices(copy, now, readThrough != null)
                ? take(copy, now)
                : read(key, copy, readThrough, now).get();
    }

    public @Nullable Object get(Object key, Function<Object, ? extends @Nullable Object> loader) {
        long now = System.nanoTime();
        Copy copy = tiers.hit(key, now);
        return copy != null && suffices(copy, now, true)
                ? take(copy, now)
                : read(key, copy, Loader.ofKey(loader), now).get();
    }

    /** Without a loader of its {@code own}, it uses the cache's, if that reads through. */
    public CompletableFuture<@Nullable Object> getAsync(Object key, @Nullable Loader own) {
        Loader loader = own != null ? own : readThrough;
        long now = System.nanoTime();
        Copy copy = tiers.hit(key, now);
        return copy != null && suffices(copy, now, loader != null)
                ? CompletableFuture.completedFuture(take(copy, now))
                : async.run(Async.weigh(1, 0), () -> read(coding.snapshot(key), copy, loader, now));
    }

    /** Without a loader of its {@code own}, it uses the cache's, if that reads through. */
    public Map<Object, Object> getAll(Set<?> keys, @Nullable Loader own) {
        return readAll(keys, own).get();
    }

    public CompletableFuture<Map<Object, Object>> getAllAsync(Set<?> keys, @Nullable Loader own) {
        return async.run(Async.weigh(keys.size(), 0), () -> {
            // A caller finds an array among its results only by identity.
            Map<Object, Object> arrays = new HashMap<>(0);
            List<Object> snapshots = new ArrayList<>(keys.size());
            for (Object key : keys) {
                Object snapshot = coding.snapshot(key);
                snapshots.add(snapshot);
                if (!snapshot.equals(key)) {
                    arrays.put(snapshot, key);
                }
            }
            Answer<Map<Object, Object>> found = readAll(snapshots, own);
            return found.yielding(() -> underOwnKeys(found.value(), arrays));
        });
    }

    private static Map<Object, Object> underOwnKeys(Map<Object, Object> found, Map<Object, Object> ownKeys) {
        ownKeys.forEach((snapshot, key) -> {
            Object value = found.remove(snapshot);
            if (value != null) {
                found.put(key, value);
            }
        });
        return found;
    }

    public boolean containsKey(Object key) {
        Copy copy = tiers.hit(key, System.nanoTime());
        return copy != null ? copy.isPresent() : isInRedis(key).get();
    }

    public CompletableFuture<Boolean> containsKeyAsync(Object key) {
        Copy copy = tiers.hit(key, System.nanoTime());
        return copy != null
                ? CompletableFuture.completedFuture(copy.isPresent())
                : async.run(Async.weigh(1, 0), () -> isInRedis(coding.snapshot(key)));
    }

    public Optional<Duration> remainingTtl(Object key) {
        Seen seen = tiers.lookAtLife(key, tiers.hit(key, System.nanoTime())).get();
        if (!seen.isPresent()) {
            return Optional.empty();
        }
        long nanos = seen.nanosLeft(System.nanoTime());
        return Optional.of(
                Expiry.isEndless(nanos)
                        ? ChronoUnit.FOREVER.getDuration()
                        : Duration.ofMillis(Math.max(0, nanos) / 1_000_000));
    }

    /** Whether a near copy answers a read with no more ado. */
    boolean suffices(Copy copy, long now, boolean hasLoader) {
        if (!copy.isPresent()) {
            return !hasLoader;
        }
        return access.ignores(copy, now) && !(hasLoader && reloads.isDue(copy.redisKey(), copy.expiresAt() - now));
    }

    /** The value of a copy that {@link #suffices}. */
    @Nullable
    Object take(Copy copy, long now) {
        Object value = serve(copy);
        statistics.read(value == null ? 0 : 1, value == null ? 1 : 0, now);
        return value;
    }

    private @Nullable Object serve(Copy copy) {
        Object value = copy.value();
        (value == null ? statistics.counters.misses : nearHits).increment();
        return value;
    }

    /** Counts entries as read by the caller. */
    Pending record(List<Seen> seen, long startedAt) {
        statistics.read(seen, startedAt);
        return access.record(seen);
    }

    private Answer<Boolean> isInRedis(Object key) {
        Answer<Seen> seen = tiers.fetch(coding.target(key), null);
        return seen.yielding(() -> seen.value().isPresent());
    }

    private Answer<@Nullable Object> read(Object key, @Nullable Copy copy, @Nullable Loader loader, long startedAt) {
        if (loader == null) {
            Answer<Seen> seen = tiers.look(key, copy, () -> null);
            return seen.thenBegin(() -> record(List.of(seen.value()), startedAt))
                    .yielding(() -> seen.value().value());
        }
        Answer<Seen> seen = tiers.look(key, copy, loads::bid);
        Gathering gathering = new Gathering(1, loader, startedAt);
        return seen.thenBegin(() -> gathering.add(List.of(seen.value()), startedAt))
                .thenBegin(gathering::load)
                .yielding(() -> gathering.found.get(key));
    }

    private Answer<Map<Object, Object>> readAll(Collection<?> keys, @Nullable Loader own) {
        Gathering gathering = new Gathering(keys.size(), own != null ? own : bulkReadThrough, System.nanoTime());
        return new Overlap<Object, Target>(keys, gathering::lookNearby, gathering::fetch)
                .thenBegin(gathering::finish)
                .yielding(() -> gathering.found);
    }

    /** What one call has found, and what it has yet to load. */
    private final class Gathering {
        final Map<Object, Object> found;
        private final @Nullable Loader loader;

        private final List<Seen> nearby = new ArrayList<>();

        private List<Seen> absent = new ArrayList<>();
        private List<Seen> expired = new ArrayList<>();

        /** A copy that could be served at some moment of the call answers it, so the clock is not read for each key. */
        private long now;

        private int served;
        private int servedAsAbsent;

        Gathering(int keys, @Nullable Loader loader, long now) {
            this.now = now;
            this.found = HashMap.newHashMap(keys);
            this.loader = loader;
        }

        void lookNearby(Object key, Overlap<Object, Target> misses) {
            Copy copy = tiers.hit(key, now);
            if (copy == null) {
                Target target = coding.target(key);
                misses.add(target, target.id(), 0);
            } else if (!suffices(copy, now, loader != null)) {
                nearby.add(Seen.nearby(key, copy));
            } else {
                Object value = serve(copy);
                served++;
                if (value == null) {
                    servedAsAbsent++;
                } else {
                    found.put(key, value);
                }
            }
        }

        Pending fetch(List<Target> targets) {
            long startedAt = System.nanoTime();
            now = startedAt;
            PlainFetch plain = loader == null ? tiers.fetchIfPlain(targets) : null;
            if (plain != null) {
                Answer<Integer> present = plain.valuesInto(found);
                return present.then(() -> statistics.fetched(present.value(), targets.size(), startedAt));
            }
            List<Seen> seen = new ArrayList<>(targets.size());
            return tiers.fetch(targets, seen).thenBegin(() -> add(seen, startedAt));
        }

        Pending finish() {
            statistics.read(served - servedAsAbsent, servedAsAbsent, now);
            return Chunks.inTurn(nearby, seen -> 0, chunk -> add(chunk, System.nanoTime()))
                    .thenBegin(this::load);
        }

        Pending add(List<Seen> seen, long startedAt) {
            for (Seen entry : seen) {
                if (entry.isPresent()) {
                    give(entry, entry.value());
                } else if (loader != null) {
                    (entry.note() == Seen.Note.EXPIRED ? expired : absent).add(entry);
                }
            }
            if (loader != null) {
                reloads.refresh(seen, loader);
            }
            Pending recorded = record(seen, startedAt);
            return absent.size() + expired.size() >= KEYS_PER_LOAD ? recorded.thenBegin(this::load) : recorded;
        }

        Pending load() {
            Loader source = loader;
            if (source == null || (absent.isEmpty() && expired.isEmpty())) {
                return Pending.DONE;
            }
            List<Seen> missing = absent;
            Pending revived = expired.isEmpty() ? Pending.DONE : reloads.revive(expired, source, this::give, missing);
            absent = new ArrayList<>();
            expired = new ArrayList<>();
            return revived.thenBegin(() -> loads.readThrough(missing, source, this::give));
        }

        private void give(Seen entry, @Nullable Object value) {
            if (value != null) {
                found.put(entry.key(), value);
            }
        }
    }
}
