package io.redjay.internal.engine;

import static java.util.Objects.requireNonNull;

import io.redjay.Lookup;
import io.redjay.internal.near.Copy;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.Bid;
import io.redjay.internal.store.LeaseStore;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.FutureWait;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads whose caller may store a value after a miss. The read leaves a load lease for the fill to build on, so any write
 * in between voids it. Nobody waits for such a lease, so it needs no renewal: it simply lasts long. A caller that meets
 * another's lease builds on that one, which proves just as well that nothing was written since.
 */
public final class Lookups {
    private static final Logger LOG = LoggerFactory.getLogger(Lookups.class);
    private static final Duration SHORTEST_HOLD = Duration.ofMinutes(10);

    private final Backend backend;
    private final Tiers tiers;
    private final Coding coding;
    private final Reads reads;
    private final LeaseStore store;
    private final Committer committer;
    private final Counters counters;
    private final Duration hold;
    private final Tokens tokens = new Tokens();
    /** Fills and releases that their callers did not wait for. The next lookup of the key does, so that it sees them. */
    private final ConcurrentMap<RedisKey, CompletableFuture<?>> endings = new ConcurrentHashMap<>();

    Lookups(
            Backend backend,
            Tiers tiers,
            Coding coding,
            Reads reads,
            LeaseStore store,
            Committer committer,
            Counters counters,
            Duration loadTimeout) {
        this.backend = backend;
        this.tiers = tiers;
        this.coding = coding;
        this.reads = reads;
        this.store = store;
        this.committer = committer;
        this.counters = counters;
        this.hold = Collections.max(List.of(SHORTEST_HOLD, loadTimeout));
    }

    public Lookup<Object> lookup(Object key) {
        long now = System.nanoTime();
        Copy copy = tiers.hit(key, now);
        return isHit(copy, now)
                ? new Hit(reads.take(requireNonNull(copy), now))
                : read(key, copy, now, true).get();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome goes to the other future
    public CompletableFuture<Lookup<Object>> lookupAsync(Object key) {
        long now = System.nanoTime();
        Copy copy = tiers.hit(key, now);
        if (isHit(copy, now)) {
            return CompletableFuture.completedFuture(new Hit(reads.take(requireNonNull(copy), now)));
        }
        CompletableFuture<Lookup<Object>> result = new CompletableFuture<>();
        backend.async.run(Async.weigh(1, 0), () -> read(key, copy, now, false)).whenComplete((lookup, failure) -> {
            if (failure != null) {
                result.completeExceptionally(failure);
            } else if (!result.complete(lookup)) {
                lookup.close();
            }
        });
        return result;
    }

    private boolean isHit(@Nullable Copy copy, long now) {
        return copy != null && copy.isPresent() && reads.suffices(copy, now, false);
    }

    private Answer<Lookup<Object>> read(Object key, @Nullable Copy copy, long startedAt, boolean blocks) {
        if (copy != null && copy.isPresent()) {
            Seen seen = Seen.nearby(key, copy);
            return reads.record(List.of(seen), startedAt).yielding(() -> new Hit(seen.value()));
        }
        Miss miss = new Miss(coding.target(coding.snapshot(key)), blocks);
        CompletableFuture<?> ending = endings.get(miss.target.id());
        Pending turn = ending == null
                ? Pending.DONE
                : FutureWait.forOthers(
                        ending, startedAt + backend.router.timeout().toNanos());
        return turn.thenBegin(() -> miss.read(startedAt))
                .yielding(() -> miss.value == null ? miss : new Hit(miss.value));
    }

    private record Hit(@Nullable Object value) implements Lookup<Object> {
        @Override
        public void fill(Object unwanted) {
            requireNonNull(unwanted, "value");
        }

        @Override
        public void close() {}
    }

    /** A lookup that has gone to Redis. Only one that misses reaches its caller. */
    private final class Miss implements Lookup<Object> {
        final Target target;
        private final boolean blocks;
        private final Bid bid = new Bid(Placeholder.ofLookup(tokens.owner, tokens.nextSerial()), hold);
        private final AtomicBoolean open = new AtomicBoolean(true);

        @Nullable
        Object value;
        // Null if there is nothing to build on.
        private volatile byte @Nullable [] lease;
        private volatile long missedAt;

        Miss(Target target, boolean blocks) {
            this.target = target;
            this.blocks = blocks;
        }

        Pending read(long startedAt) {
            Answer<Seen> seen = tiers.fetch(target, bid);
            return seen.thenBegin(() -> reads.record(List.of(seen.value()), startedAt))
                    .thenBegin(() -> findLease(seen.value()))
                    .then(() -> missedAt = System.nanoTime());
        }

        private Pending findLease(Seen seen) {
            value = seen.value();
            if (seen.isPresent() || seen.note() == Seen.Note.UNAVAILABLE || buildOn(seen.stored())) {
                return Pending.DONE;
            }
            // The read's bid was in vain: the key holds what is unreadable or over, or its slot is migrating.
            LeaseStore.Claim claim =
                    tiers.withholdIfDoubted(store.claimOfUsedKey(target.id(), bid, false, seen.stored()));
            return store.claim(List.of(claim))
                    .then(() -> buildOn(claim.stored()))
                    .excusing(UnavailableException.class::isInstance);
        }

        private boolean buildOn(byte @Nullable [] stored) {
            lease = Placeholder.isLoading(stored) ? stored : null;
            return lease != null;
        }

        private boolean ownsLease() {
            byte[] held = lease;
            return held != null && Placeholder.isLease(bid.placeholder(), held);
        }

        @Override
        public @Nullable Object value() {
            return null;
        }

        @Override
        public void fill(Object loaded) {
            coding.checkType(requireNonNull(loaded, "value"));
            Change change = lease == null || !open.get()
                    ? null
                    : Change.load(target, loaded, coding).ifUnchangedSince(coding.seen(target, lease));
            if (open.compareAndSet(true, false)) {
                counters.loaded(true, missedAt);
                if (change != null && hasRoomFor(change.bytes())) {
                    change.borrowsLease = !ownsLease();
                    end(change.bytes(), () -> store(List.of(change)));
                }
            }
        }

        private Pending store(List<Change> change) {
            return committer
                    .apply(change, false)
                    .thenBegin(() -> change.get(0).failure == null ? Pending.DONE : release())
                    .thenBegin(() -> committer.reportLoads(change, UnavailableException.class::isInstance));
        }

        @Override
        public void close() {
            // Under overload the lease is left behind, where it holds up nobody.
            if (open.compareAndSet(true, false) && ownsLease() && hasRoomFor(0)) {
                end(0, this::release);
            }
        }

        private boolean hasRoomFor(long bytes) {
            return blocks || backend.async.hasRoomFor(Async.weigh(1, bytes));
        }

        private Pending release() {
            return ownsLease() ? store.release(List.of(target.id()), bid.placeholder(), false) : Pending.DONE;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // the failure is logged
        private void end(long bytes, Supplier<Pending> work) {
            if (blocks) {
                work.get().await();
                return;
            }
            CompletableFuture<Boolean> ending =
                    backend.async.run(Async.weigh(1, bytes), () -> work.get().yielding(() -> true));
            endings.put(target.id(), ending);
            ending.whenComplete((done, failure) -> {
                endings.remove(target.id(), ending);
                if (failure != null) {
                    LOG.warn("An asynchronous fill or release of {} failed", target.id(), failure);
                }
            });
        }
    }
}
