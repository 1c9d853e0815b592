package io.redjay.internal.engine;

import io.redjay.internal.codec.Retained;
import io.redjay.internal.near.Copy;
import io.redjay.internal.near.Fill;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.near.Region;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.settings.CacheSettings;
import io.redjay.internal.settings.OnFailure;
import io.redjay.internal.store.EntryRequest;
import io.redjay.internal.store.EntryStore;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.Observation;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.Read;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.Touch;
import io.redjay.internal.store.Write;
import io.redjay.internal.store.WriteOrder;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One cache's near copies and its entries in Redis, kept in step. Each call here is one step to Redis at most. */
final class Tiers implements AutoCloseable {
    /** A write, and whether to keep its result nearby even if the key is not held there. */
    record Update(Target target, WriteOrder order, boolean keep) {}

    record Refresh(Seen seen, Touch.Order order) {}

    private final NearCache near;
    private final Region region;
    private final EntryStore store;
    private final Coding coding;
    private final Doubts doubts;
    private final boolean nearEnabled;
    private final boolean outageIsMiss;
    private final boolean readsNeedLife;

    Tiers(
            NearCache near,
            EntryStore store,
            Coding coding,
            Doubts doubts,
            CacheSettings settings,
            boolean readsNeedLife) {
        this.near = near;
        this.region = near.region(settings.nearCacheMaxEntries());
        this.store = store;
        this.coding = coding;
        this.doubts = doubts;
        this.nearEnabled = settings.nearCacheEnabled();
        this.outageIsMiss = settings.onFailure() != OnFailure.THROW;
        this.readsNeedLife = readsNeedLife;
    }

    @Nullable
    Copy hit(Object key, long now) {
        return region.hit(key, now);
    }

    boolean outageIsMiss() {
        return outageIsMiss;
    }

    void lookNearby(List<?> keys, Consumer<Seen> hits, Consumer<Target> misses) {
        for (Object key : keys) {
            Copy copy = nearEnabled ? region.hit(key, System.nanoTime()) : null;
            if (copy != null) {
                hits.accept(Seen.nearby(key, copy));
            } else {
                misses.accept(coding.target(key));
            }
        }
    }

    /** Reads from Redis, to be kept nearby. */
    Pending fetch(List<Target> targets, List<Seen> seen) {
        return read(targets, fills(), outageIsMiss, null, seen);
    }

    /** @param bid the placeholder with which to take the load lease in the same round trip, if the key is free */
    Seen fetch(Object key, byte @Nullable [] bid) {
        List<Seen> seen = new ArrayList<>(1);
        read(List.of(coding.target(key)), fills(), outageIsMiss, bid, seen).await();
        return seen.get(0);
    }

    /** Reads from Redis alone and keeps nothing. The result is in the order of the targets. */
    List<Seen> inspect(List<Target> targets) {
        List<Seen> seen = new ArrayList<>(targets.size());
        inspect(targets, seen).await();
        return seen;
    }

    private Pending inspect(List<Target> targets, List<Seen> seen) {
        return read(targets, false, false, null, seen);
    }

    /**
     * Inspects some of the first items: as many as take little memory. Returns how many.
     *
     * @param targetOf gives null for an item to pass over
     */
    <T> int inspectSome(List<T> items, Function<T, @Nullable Target> targetOf, List<Seen> seen) {
        List<T> some = items.subList(0, Math.min(items.size(), store.readAhead()));
        Overlap.<Target>run(part -> inspect(part, seen), overlap -> {
            for (T item : some) {
                Target target = targetOf.apply(item);
                if (target != null) {
                    overlap.add(target, target.id(), 0);
                }
            }
        });
        return some.size();
    }

    /** Adds each update's request to {@code writes}. */
    Pending write(List<Update> updates, List<Write> writes) {
        boolean bulk = updates.size() > 1;
        Fills fills = new Fills(updates.size());
        return fills.around(() -> {
            for (Update update : updates) {
                Target target = update.target();
                Fill fill = fills.begin(writes.size(), target, fills() && (update.keep() || isHeld(target)));
                Write write = store.write(update.order(), bulk, fill);
                writes.add(update.order().looksAtValue() ? withholdIfDoubted(write) : write);
            }
            return store.writeAll(writes).then(() -> {
                writes.forEach(doubts::noteIfStraggling);
                settle(i -> updates.get(i).target(), fills, i -> true);
            });
        });
    }

    /** Throws if any touch failed. */
    void touch(List<Refresh> refreshes) {
        List<Touch> touches = new ArrayList<>(refreshes.size());
        Fills fills = new Fills(refreshes.size());
        fills.around(() -> {
                    for (Refresh refresh : refreshes) {
                        Target target = refresh.seen().target();
                        Fill fill = fills.begin(touches.size(), target, fills() && isHeld(target));
                        touches.add(store.touch(refresh.order(), fill));
                    }
                    return store.touchAll(touches)
                            .then(() -> settle(
                                    i -> refreshes.get(i).seen().target(),
                                    fills,
                                    i -> !touches.get(i).changedNothing()));
                })
                .await();
        for (int i = 0; i < touches.size(); i++) {
            Copy copy = refreshes.get(i).seen().copy();
            if (touches.get(i).reachedCeiling() && copy != null) {
                copy.markExpiryAsFinal();
            }
        }
    }

    /** Deletes keys, whatever they hold, and tells no listener. */
    void drop(List<RedisKey> ids) {
        try {
            store.drop(ids).await();
        } finally {
            forget(ids);
        }
    }

    /** Deletes the entries and shadows among keys that a scan found. Their near copies are left to the pushes. */
    Pending dropScanned(List<RedisKey> ids) {
        Keyspace keyspace = coding.keyspace;
        return store.drop(ids.stream()
                .filter(id -> keyspace.isEntry(id) || keyspace.isShadow(id))
                .toList());
    }

    /** Drops near copies, and voids the fills in flight. */
    void forget(List<RedisKey> ids) {
        if (nearEnabled) {
            ids.forEach(id -> near.written(id, null));
        }
    }

    void forgetAll() {
        near.voidFills();
        region.dropAll();
    }

    /** For an entry in doubt, the outage goes on until it has been deleted. */
    <R extends EntryRequest> R withholdIfDoubted(R request) {
        if (doubts.covers(request.key())) {
            request.withhold(new UnavailableException(
                    "Redis has missed a write to " + request.key() + ", and the entry has not been deleted yet", null));
        }
        return request;
    }

    void fence() {
        near.fence();
    }

    @Override
    public void close() {
        region.close();
    }

    private boolean isHeld(Target target) {
        return region.holds(target.key()) || near.isFilling(target.id());
    }

    private boolean fills() {
        return nearEnabled && near.isUsable();
    }

    private Pending read(
            List<Target> targets, boolean keep, boolean missOnOutage, byte @Nullable [] bid, List<Seen> seen) {
        boolean bulk = targets.size() > 1;
        List<Read> reads = new ArrayList<>(targets.size());
        Fills fills = new Fills(targets.size());
        return fills.around(() -> {
            for (Target target : targets) {
                Fill fill = fills.begin(reads.size(), target, keep);
                Observation observation = fill == null && readsNeedLife ? new Observation() : fill;
                reads.add(withholdIfDoubted(store.read(target.id(), bulk, observation, bid)));
            }
            return store.readAll(reads).then(() -> {
                for (int i = 0; i < reads.size(); i++) {
                    boolean missed = missOnOutage && reads.get(i).wasUnanswered();
                    seen.add(
                            missed
                                    ? Seen.unavailable(targets.get(i))
                                    : seen(targets.get(i), reads.get(i), fills.get(i)));
                }
            });
        });
    }

    private Seen seen(Target target, Read read, @Nullable Fill fill) {
        byte[] stored = read.stored();
        Object value = coding.decode(stored);
        if (fill != null && fill.isValid()) {
            Retained kept = keep(target, fill, value);
            value = kept == null ? null : kept.instance();
        }
        return new Seen(
                target, value, stored, null, read.observation(), read.tookLease() ? Seen.Note.LEASED : Seen.Note.NONE);
    }

    /** Every old copy goes before any value is decoded, so that a failing codec cannot leave one behind. */
    private void settle(IntFunction<Target> targets, Fills readBacks, IntPredicate mayHaveChanged) {
        if (!nearEnabled) {
            return;
        }
        for (int i = 0; i < readBacks.size(); i++) {
            if (mayHaveChanged.test(i)) {
                near.written(targets.apply(i).id(), readBacks.get(i));
            }
        }
        for (int i = 0; i < readBacks.size(); i++) {
            Fill fill = readBacks.get(i);
            if (fill != null && mayHaveChanged.test(i) && fill.isValid()) {
                keep(targets.apply(i), fill, coding.decode(fill.stored()));
            }
        }
    }

    /** Hands {@code decoded} over to the near cache, and returns the form in which it is kept. */
    private @Nullable Retained keep(Target target, Fill fill, @Nullable Object decoded) {
        byte[] stored = fill.stored();
        Retained kept = decoded == null || stored == null ? null : coding.values.retain(decoded, stored);
        // An unreadable value is not remembered as absent, so that each read of it is counted.
        if (kept != null || stored == null || Placeholder.is(stored)) {
            region.keep(fill, coding.keys.retain(target.key()), kept);
        }
        return kept;
    }

    /** The fills of one step, by position. */
    private final class Fills implements AutoCloseable {
        private final @Nullable Fill[] fills;

        Fills(int size) {
            fills = new Fill[size];
        }

        @Nullable
        Fill begin(int position, Target target, boolean wanted) {
            Fill fill = wanted ? near.beginFill(target.id()) : null;
            // Only once the fill has begun: a doubt that is raised later voids it.
            if (fill != null && doubts.covers(target.id())) {
                fill.close();
                return null;
            }
            fills[position] = fill;
            return fill;
        }

        @Nullable
        Fill get(int position) {
            return fills[position];
        }

        int size() {
            return fills.length;
        }

        /** Closes the fills when the step ends, however it does. */
        Pending around(Supplier<Pending> step) {
            try {
                Pending sent = step.get();
                return () -> {
                    try (this) {
                        sent.await();
                    }
                };
            } catch (RuntimeException | Error e) {
                close();
                throw e;
            }
        }

        @Override
        public void close() {
            for (Fill fill : fills) {
                if (fill != null) {
                    fill.close();
                }
            }
        }
    }
}
