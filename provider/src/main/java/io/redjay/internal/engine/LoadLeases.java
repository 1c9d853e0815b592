package io.redjay.internal.engine;

import io.redjay.internal.near.Watches;
import io.redjay.internal.store.LeaseStore;
import io.redjay.internal.store.LeaseStore.Claim;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** Decides who in the fleet works on an absent entry, and lets the others sleep until that is done. */
final class LoadLeases {
    /** What a caller does about another's lease that outlasts its patience. */
    enum Purpose {
        /** Loads for itself, without storing. */
        LOAD,
        /** The same, but its point is to store, so an outage is a failure. */
        PRELOAD,
        /** Takes the lease over: an entry processor's change must be stored, and atomically. */
        PROCESS,
        /** Takes it over at once, because the other may be waiting for the lock that this caller holds. */
        PROCESS_UNDER_LOCK;

        boolean loads() {
            return this == LOAD || this == PRELOAD;
        }
    }

    /**
     * Two bulk loaders may each read a key that the other happens to hold, although no entry depends on itself. So a
     * thread that holds several leases waits only this long for another's.
     */
    private static final Duration PATIENCE_OF_A_BULK_LOADER = Duration.ofSeconds(1);

    private static final ThreadLocal<Round> OUTERMOST_BULK_ROUND = new ThreadLocal<>();

    private final LeaseStore store;
    private final Coding coding;
    private final Watches watches;
    private final Threads threads;
    private final Duration loadTimeout;
    private final Tiers tiers;
    private final String id = UUID.randomUUID().toString();
    private final AtomicLong serial = new AtomicLong();

    LoadLeases(LeaseStore store, Coding coding, Watches watches, Threads threads, Duration loadTimeout, Tiers tiers) {
        this.store = store;
        this.coding = coding;
        this.watches = watches;
        this.threads = threads;
        this.loadTimeout = loadTimeout;
        this.tiers = tiers;
    }

    Contest contest(List<Seen> absent, Purpose purpose) {
        return new Contest(absent, purpose);
    }

    byte[] newPlaceholder() {
        return Placeholder.of(owner(), serial.incrementAndGet());
    }

    @SuppressWarnings("deprecation") // threadId() needs Java 19
    private String owner() {
        return id + ':' + Thread.currentThread().getId();
    }

    /** One call's absent entries. It waits only between rounds, when it holds no lease, so calls cannot deadlock. */
    final class Contest {
        private final Purpose purpose;

        private final long deadline;
        private List<Seen> waiting;

        private Contest(List<Seen> absent, Purpose purpose) {
            this.waiting = absent;
            this.purpose = purpose;
            boolean brief = OUTERMOST_BULK_ROUND.get() != null && loadTimeout.compareTo(PATIENCE_OF_A_BULK_LOADER) > 0;
            this.deadline = System.nanoTime() + (brief ? PATIENCE_OF_A_BULK_LOADER : loadTimeout).toNanos();
        }

        boolean isOver() {
            return waiting.isEmpty();
        }

        /** Settles the entries that can be settled now, which may be none. */
        Round claim() {
            return claim(false);
        }

        /** Waits until at least one entry is settled. */
        Round await() {
            Round round = claim(true);
            while (round.isEmpty() && !isOver()) {
                round = claim(true);
            }
            return round;
        }

        private Round claim(boolean sleepIfBlocked) {
            if (waiting.size() == 1 && waiting.get(0).note() == Seen.Note.LEASED) {
                return adopt(waiting.get(0));
            }
            Round round = new Round(newPlaceholder());
            List<Seen> contested = new ArrayList<>();
            for (Seen seen : waiting) {
                (seen.note() == Seen.Note.UNAVAILABLE && purpose == Purpose.LOAD ? round.offline : contested).add(seen);
            }
            waiting = new ArrayList<>();
            if (contested.isEmpty()) {
                return round;
            }
            try (Watches.Watch watch = watches.watch(contested.get(0).id())) {
                List<Claim> claims =
                        contested.stream().map(seen -> claimFor(seen, round)).toList();
                claims.forEach(tiers::withholdIfDoubted);
                store.claim(claims);
                for (int i = 0; i < claims.size(); i++) {
                    sort(contested.get(i), claims.get(i), round);
                }
                round.start(purpose.loads());
                if (sleepIfBlocked && round.isEmpty() && waiting.stream().allMatch(this::mustWaitFor)) {
                    long left = Math.min(claims.get(0).sleep().toNanos(), deadline - System.nanoTime());
                    watch.await(Duration.ofNanos(left));
                }
                return round;
            } catch (RuntimeException | Error e) {
                round.close();
                throw e;
            }
        }

        private Round adopt(Seen leased) {
            Round round = new Round(Objects.requireNonNull(leased.stored()));
            waiting = List.of();
            round.leased.add(leased);
            round.start(purpose.loads());
            return round;
        }

        private Claim claimFor(Seen seen, Round round) {
            byte[] stored = seen.stored();
            if (stored == null) {
                return Claim.ofFreeKey(seen.id(), round.placeholder);
            }
            boolean leased = Placeholder.is(stored);
            boolean loads = purpose.loads();
            return Claim.ofUsedKey(
                    seen.id(),
                    round.placeholder,
                    loads && Placeholder.isLoading(stored),
                    !leased || (!loads && !mustWaitFor(seen)) ? stored : null);
        }

        /** A lease of this very thread belongs to a loader further up its stack, which cannot go on meanwhile. */
        private boolean mustWaitFor(Seen seen) {
            byte[] stored = seen.stored();
            return stored != null
                    && Placeholder.is(stored)
                    && purpose != Purpose.PROCESS_UNDER_LOCK
                    && !Placeholder.isOwnedBy(owner(), stored)
                    && deadline - System.nanoTime() > 0;
        }

        private void sort(Seen before, Claim claim, Round round) {
            Seen now;
            try {
                byte[] stored = claim.stored();
                now = stored != null
                        ? coding.seen(before.target(), stored)
                        : tiers.inspect(List.of(before.target())).get(0);
            } catch (CacheException e) {
                if (purpose == Purpose.LOAD && tiers.outageIsMiss()) {
                    round.offline.add(before);
                } else {
                    round.failure = e;
                }
                return;
            }
            byte[] stored = now.stored();
            boolean loading = purpose.loads() && stored != null && Placeholder.is(stored);
            if (stored != null && Placeholder.isLease(round.placeholder, stored)) {
                round.leased.add(now);
            } else if (now.isPresent() || (loading && Placeholder.foundNothing(before.stored(), stored))) {
                round.answered.add(now);
            } else if (loading && Placeholder.isLoading(stored) && !mustWaitFor(now)) {
                round.unleased.add(now);
            } else {
                waiting.add(now);
            }
        }
    }

    /** The entries that one claim has settled. Closing it gives up the leases that are still held. */
    final class Round implements AutoCloseable {
        /** Somebody else has stored these, or found that there is nothing to store. */
        final List<Seen> answered = new ArrayList<>();
        /** These are ours to work on. */
        final List<Seen> leased = new ArrayList<>();
        /** Another's lease on these cannot be waited for. They may be loaded, but not stored. */
        final List<Seen> unleased = new ArrayList<>();
        /** Redis can give no lease on these. */
        final List<Seen> offline = new ArrayList<>();

        private final byte[] placeholder;
        private final Set<RedisKey> held = new LinkedHashSet<>();
        private @Nullable CacheException failure;
        private @Nullable Future<?> renewal;

        private Round(byte[] placeholder) {
            this.placeholder = placeholder;
        }

        private boolean isEmpty() {
            return answered.isEmpty() && leased.isEmpty() && unleased.isEmpty() && offline.isEmpty();
        }

        private void start(boolean endsAtLoadTimeout) {
            leased.forEach(seen -> held.add(seen.id()));
            if (failure != null) {
                throw failure;
            }
            if (held.size() > 1 && OUTERMOST_BULK_ROUND.get() == null) {
                OUTERMOST_BULK_ROUND.set(this);
            }
            if (!held.isEmpty()) {
                List<RedisKey> ids = List.copyOf(held);
                long end = System.nanoTime() + loadTimeout.toNanos();
                renewal = threads.every(LeaseStore.RENEWAL, () -> {
                    if (!endsAtLoadTimeout || System.nanoTime() - end < 0) {
                        ids.forEach(id -> store.renew(id, placeholder));
                    }
                });
            }
        }

        /** A change that reached Redis has replaced its placeholder, or found it gone. */
        void spent(Change change) {
            if (change.failure == null && !change.lockedOut) {
                held.remove(change.target.id());
            }
        }

        /** Tells those who wait for these entries that there is nothing to wait for. */
        void foundNothing(List<RedisKey> ids) {
            store.release(ids, placeholder, true);
            ids.forEach(held::remove);
        }

        @Override
        public void close() {
            if (OUTERMOST_BULK_ROUND.get() == this) {
                OUTERMOST_BULK_ROUND.remove();
            }
            if (renewal != null) {
                renewal.cancel(false);
            }
            store.release(List.copyOf(held), placeholder, false);
            held.clear();
        }
    }
}
