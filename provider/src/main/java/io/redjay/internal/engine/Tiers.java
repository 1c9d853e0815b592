package io.redjay.internal.engine;

import io.redjay.internal.codec.Retained;
import io.redjay.internal.near.Copy;
import io.redjay.internal.near.Fill;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.near.Region;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.settings.CacheSettings;
import io.redjay.internal.settings.OnFailure;
import io.redjay.internal.store.Bid;
import io.redjay.internal.store.BlindWrites;
import io.redjay.internal.store.EntryRequest;
import io.redjay.internal.store.EntryStore;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.Observation;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.PlainReads;
import io.redjay.internal.store.Read;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.Touch;
import io.redjay.internal.store.Write;
import io.redjay.internal.store.WriteOrder;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** One cache's near copies and its entries in Redis, kept in step. */
final class Tiers implements AutoCloseable {
    /** A write, and whether to keep its result nearby even if the key is not held there. */
    record Update(Target target, WriteOrder order, boolean keep) {}

    record Refresh(Seen seen, Touch.Order order) {}

    /** What a read must learn of its entries' lives. */
    private enum Lives {
        NOTHING,
        /** What the same round trip tells. */
        HINT,
        CERTAINTY
    }

    private final NearCache near;
    final Region region;
    private final EntryStore store;
    private final Coding coding;
    private final Doubts doubts;
    private final boolean nearEnabled;
    private final boolean outageIsMiss;
    private final Lives lives;

    Tiers(NearCache near, EntryStore store, Coding coding, Doubts doubts, CacheSettings settings, Expiry expiry) {
        this.near = near;
        this.region = near.region(settings.nearCacheMaxEntries());
        this.store = store;
        this.coding = coding;
        this.doubts = doubts;
        this.nearEnabled = settings.nearCacheEnabled();
        this.outageIsMiss = settings.onFailure() != OnFailure.THROW;
        if (!expiry.grace.isNone()) {
            this.lives = Lives.CERTAINTY;
        } else {
            this.lives = expiry.mayChangeOnAccess() || expiry.aheadMillis > 0 ? Lives.HINT : Lives.NOTHING;
        }
    }

    @Nullable
    Copy hit(Object key, long now) {
        return nearEnabled ? region.hit(key, now) : null;
    }

    boolean outageIsMiss() {
        return outageIsMiss;
    }

    boolean countsAsMiss(CacheException failure) {
        return outageIsMiss && failure instanceof UnavailableException;
    }

    /** Reads from Redis, to be kept nearby. */
    Pending fetch(List<Target> targets, List<Seen> seen) {
        return read(targets, keepsMiss(), outageIsMiss, lives, null, seen);
    }

    /** The same as one batch, unless something is to be kept, or a read must do more than get the value. */
    @Nullable
    PlainFetch fetchIfPlain(List<Target> targets) {
        return fills() ? null : plainFetch(targets, lives, outageIsMiss);
    }

    /** @param bid with which to take the load lease in the same round trip, if the key is free */
    Answer<Seen> fetch(Target target, @Nullable Bid bid) {
        return fetch(target, lives, bid);
    }

    /** The near copy if there is one, and otherwise what Redis has. */
    Answer<Seen> look(Object key, @Nullable Copy copy, Supplier<@Nullable Bid> bid) {
        if (copy == null) {
            return fetch(coding.target(key), bid.get());
        }
        Seen seen = Seen.nearby(key, copy);
        return Pending.DONE.yielding(() -> seen);
    }

    /** The same, and an entry that is present comes with its life. */
    Answer<Seen> lookAtLife(Object key, @Nullable Copy copy) {
        return copy == null ? fetch(coding.target(key), Lives.CERTAINTY, null) : look(key, copy, () -> null);
    }

    private Answer<Seen> fetch(Target target, Lives wanted, @Nullable Bid bid) {
        List<Seen> seen = new ArrayList<>(1);
        return read(List.of(target), keepsMiss(), outageIsMiss, wanted, bid, seen)
                .yielding(() -> seen.get(0));
    }

    /** Reads from Redis alone and keeps nothing. Adds to {@code seen} in the order of the targets. */
    Pending inspect(List<Target> targets, List<Seen> seen) {
        return sweep(targets, false, seen);
    }

    Answer<Seen> inspect(Target target) {
        List<Seen> seen = new ArrayList<>(1);
        return inspect(List.of(target), seen).yielding(() -> seen.get(0));
    }

    /** For a walk over the cache, to which an outage is a failure. Takes at most {@link #readAhead} targets. */
    Pending sweep(List<Target> targets, boolean keep, List<Seen> seen) {
        return read(targets, keep, false, lives, null, seen);
    }

    /** How many entries can be read at once in little memory. */
    int readAhead() {
        return store.readAhead();
    }

    /** Adds each update's request to {@code writes}. */
    Pending write(List<Update> updates, List<Write> writes) {
        boolean bulk = updates.size() > 1;
        Fills fills = newFills(updates.size());
        return fills.around(() -> {
            for (Update update : updates) {
                Target target = update.target();
                Fill fill = fills.begin(
                        writes.size(), target, update.keep() ? fills() : readsBack(target.key(), target.id()));
                if (fill != null && !update.keep()) {
                    fill.markAsUnasked();
                }
                Write write = fill == null && !bulk && fills()
                        ? store.writeAmongTrackedReads(update.order())
                        : store.write(update.order(), bulk, fill);
                writes.add(update.order().looksAtValue() ? withholdIfDoubted(write) : write);
            }
            return store.writeAll(writes).then(() -> {
                writes.forEach(doubts::noteIfStraggling);
                settle(i -> updates.get(i).target(), fills, i -> true);
            });
        });
    }

    /** The result has each edit's outcome. */
    Answer<BlindWrites> writeBlindly(List<Edit> edits, LongSupplier lives) {
        BlindWrites writes = store.blindWrites(edits, lives);
        return writes.send()
                .then(() -> {
                    writes.failedRequests().forEach(doubts::noteIfStraggling);
                    if (nearEnabled) {
                        edits.forEach(edit -> near.written(edit.id(), null));
                    }
                })
                .yielding(() -> writes);
    }

    /** Throws if any touch failed. */
    Pending touch(List<Refresh> refreshes) {
        List<Touch> touches = new ArrayList<>(refreshes.size());
        Fills fills = newFills(refreshes.size());
        return fills.around(() -> {
                    for (Refresh refresh : refreshes) {
                        Target target = refresh.seen().target();
                        Fill fill = fills.begin(touches.size(), target, readsBack(target.key(), target.id()));
                        touches.add(store.touch(refresh.order(), fill));
                    }
                    return store.touchAll(touches)
                            .then(() -> settle(
                                    i -> refreshes.get(i).seen().target(),
                                    fills,
                                    i -> !touches.get(i).changedNothing()));
                })
                .then(() -> {
                    for (int i = 0; i < touches.size(); i++) {
                        Copy copy = refreshes.get(i).seen().copy();
                        if (touches.get(i).reachedCeiling() && copy != null) {
                            copy.markExpiryAsFinal();
                        }
                    }
                });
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
        List<RedisKey> doomed = new ArrayList<>(ids.size());
        for (RedisKey id : ids) {
            if (keyspace.isEntry(id) || keyspace.isShadow(id)) {
                doomed.add(id);
            }
        }
        return store.drop(doomed);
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

    @Override
    public void close() {
        region.close();
    }

    /** Whether a write should bring its result nearby in the same round trip. */
    boolean readsBack(Object key, RedisKey id) {
        return fills() && (region.isInDemand(key) || near.isFilling(id));
    }

    /** Whether reads are kept nearby. */
    boolean fills() {
        return nearEnabled && near.isUsable();
    }

    private boolean keepsMiss() {
        return fills() && region.admits();
    }

    private Pending read(
            List<Target> targets,
            boolean keep,
            boolean missOnOutage,
            Lives wanted,
            @Nullable Bid bid,
            List<Seen> seen) {
        boolean bulk = targets.size() > 1;
        PlainFetch plain = keep ? null : plainFetch(targets, wanted, missOnOutage);
        if (plain != null) {
            return plain.into(seen);
        }
        List<Read> reads = new ArrayList<>(targets.size());
        Fills fills = newFills(targets.size());
        return fills.around(() -> {
            for (Target target : targets) {
                Fill fill = fills.begin(reads.size(), target, keep);
                Observation observation = fill == null && wanted != Lives.NOTHING ? newObservation() : fill;
                reads.add(withholdIfDoubted(store.read(target.id(), bulk, observation, bid)));
            }
            Pending answered = store.readAll(reads);
            if (wanted == Lives.CERTAINTY) {
                answered = answered.thenBegin(() -> store.completeLives(reads));
            }
            return answered.then(() -> {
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

    private @Nullable PlainFetch plainFetch(List<Target> targets, Lives wanted, boolean missOnOutage) {
        boolean plain = targets.size() > 1 && wanted == Lives.NOTHING && doubts.isEmpty();
        PlainReads reads = plain ? store.plainReads(targets) : null;
        return reads == null ? null : new PlainFetch(targets, reads, coding, missOnOutage);
    }

    private Fills newFills(int size) {
        return new Fills(near, doubts, store.grace(), size);
    }

    private Observation newObservation() {
        Observation observation = new Observation();
        observation.discount(store.grace());
        return observation;
    }

    @SuppressWarnings("ReferenceEquality") // whether a second question was asked
    private Seen seen(Target target, Read read, @Nullable Fill fill) {
        byte[] stored = read.stored();
        Observation life = read.life();
        if (life != null && !Placeholder.orNothing(stored)) {
            if (life.hasExpired()) {
                return Seen.expired(target, life);
            }
            // Asked twice, Redis has not told of a life: the value is gone, or may be in its grace period.
            stored = life != read.observation() && !life.isComplete() ? null : stored;
        }
        Object value = coding.decode(stored);
        if (fill != null && fill.isValid()) {
            Retained kept = keep(target, fill, value);
            value = kept == null ? null : kept.instance();
        }
        return new Seen(target, value, stored, null, life, read.tookLease() ? Seen.Note.LEASED : Seen.Note.NONE);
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
            if (fill != null && mayHaveChanged.test(i) && fill.isValid() && coding.isIntact(targets.apply(i))) {
                keep(targets.apply(i), fill, coding.decode(fill.stored()));
            }
        }
    }

    /** Hands {@code decoded} over to the near cache, and returns the form in which it is kept. */
    private @Nullable Retained keep(Target target, Fill fill, @Nullable Object decoded) {
        byte[] stored = fill.stored();
        Retained kept = decoded == null || stored == null ? null : coding.values.retain(decoded, stored);
        // An unreadable value is not remembered as absent, so that each read of it is counted.
        if (kept != null || Placeholder.orNothing(stored)) {
            region.keep(fill, coding.keys.retain(target.key()), kept);
        }
        return kept;
    }
}
