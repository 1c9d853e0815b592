package io.redjay.internal.engine;

import io.redjay.internal.near.Watches;
import io.redjay.internal.store.Bid;
import io.redjay.internal.store.LeaseStore;
import io.redjay.internal.store.LeaseStore.Claim;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.Pending;
import io.redjay.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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

    private final LeaseStore store;
    private final Coding coding;
    private final Watches watches;
    private final Threads threads;
    private final LoaderCalls calls;
    private final Tiers tiers;
    private final Tokens tokens = new Tokens();

    LoadLeases(LeaseStore store, Coding coding, Watches watches, Threads threads, LoaderCalls calls, Tiers tiers) {
        this.store = store;
        this.coding = coding;
        this.watches = watches;
        this.threads = threads;
        this.calls = calls;
        this.tiers = tiers;
    }

    Contest contest(List<Seen> absent, Purpose purpose) {
        return new Contest(absent, purpose);
    }

    /** With this, the read of one key can take the lease for the load that may follow. */
    Bid newBid() {
        return Bid.renewed(
                Placeholder.of(Async.isDriving() ? tokens.owner + ":async" : thisThread(), tokens.nextSerial()));
    }

    private String thisThread() {
        return tokens.owner + ':' + Thread.currentThread().threadId();
    }

    /** One call's absent entries. It waits only between rounds, when it holds no lease, so calls cannot deadlock. */
    final class Contest {
        private final Purpose purpose;

        private final long deadline;
        private List<Seen> waiting;

        private Contest(List<Seen> absent, Purpose purpose) {
            this.waiting = absent;
            this.purpose = purpose;
            this.deadline = calls.deadline();
        }

        boolean isOver() {
            return waiting.isEmpty();
        }

        /** Settles the entries that can be settled now, which may be none. */
        Answer<Round> claim() {
            Round round = newRound();
            return claim(round, false).yielding(() -> round);
        }

        /** Waits until at least one entry is settled. */
        Answer<Round> settleSome() {
            Round round = newRound();
            return Pending.repeat(() -> round.isEmpty() && !isOver(), () -> claim(round, true))
                    .yielding(() -> round);
        }

        private Round newRound() {
            return new Round(
                    readHasLease()
                            ? Bid.renewed(Objects.requireNonNull(waiting.get(0).stored()))
                            : newBid());
        }

        private boolean readHasLease() {
            return waiting.size() == 1 && waiting.get(0).note() == Seen.Note.LEASED;
        }

        private Pending claim(Round round, boolean sleepIfBlocked) {
            if (readHasLease()) {
                round.take(waiting.get(0));
                waiting = List.of();
                round.start(purpose.loads());
                return Pending.DONE;
            }
            List<Seen> contested = new ArrayList<>();
            for (Seen seen : waiting) {
                (seen.note() == Seen.Note.UNAVAILABLE && purpose == Purpose.LOAD ? round.offline : contested).add(seen);
            }
            waiting = new ArrayList<>();
            if (contested.isEmpty()) {
                return Pending.DONE;
            }
            List<Claim> claims = contested.stream()
                    .map(seen -> tiers.withholdIfDoubted(claimFor(seen, round)))
                    .toList();
            Watches.Watch watch = watches.watch(contested.get(0).id());
            Iterator<Claim> answers = claims.iterator();
            return store.claim(claims)
                    .thenBegin(() -> Pending.each(contested, seen -> sort(seen, answers.next(), round)))
                    .thenBegin(() -> {
                        round.start(purpose.loads());
                        if (!sleepIfBlocked
                                || !round.isEmpty()
                                || !waiting.stream().allMatch(this::mustWaitFor)) {
                            return Pending.DONE;
                        }
                        return watch.sleep(Duration.ofNanos(
                                Math.min(claims.get(0).sleep().toNanos(), deadline - System.nanoTime())));
                    })
                    .always(watch::close)
                    .onFailure(round::release);
        }

        private Claim claimFor(Seen seen, Round round) {
            byte[] stored = seen.stored();
            if (stored == null) {
                return store.claimOfFreeKey(seen.id(), round.bid);
            }
            boolean leased = Placeholder.is(stored);
            boolean loads = purpose.loads();
            return store.claimOfUsedKey(
                    seen.id(),
                    round.bid,
                    loads && Placeholder.isLoading(stored),
                    !leased || (!loads && !mustWaitFor(seen)) ? stored : null);
        }

        /** A lease of this very thread belongs to a loader further up its stack, which cannot go on meanwhile. */
        private boolean mustWaitFor(Seen seen) {
            byte[] stored = seen.stored();
            return stored != null
                    && Placeholder.is(stored)
                    && purpose != Purpose.PROCESS_UNDER_LOCK
                    && (Async.isDriving() || !Placeholder.isOwnedBy(thisThread(), stored))
                    && deadline - System.nanoTime() > 0;
        }

        private Pending sort(Seen before, Claim claim, Round round) {
            return Pending.begin(() -> {
                        byte[] stored = claim.stored();
                        if (stored != null) {
                            sort(before, coding.seen(before.target(), stored), round);
                            return Pending.DONE;
                        }
                        Answer<Seen> large = tiers.inspect(before.target());
                        return large.then(() -> sort(before, large.value(), round));
                    })
                    .rescue(failure -> {
                        if (purpose == Purpose.LOAD && tiers.outageIsMiss()) {
                            round.offline.add(before);
                        } else {
                            round.failure = failure;
                        }
                    });
        }

        private void sort(Seen before, Seen now, Round round) {
            byte[] stored = now.stored();
            boolean loading = purpose.loads() && stored != null && Placeholder.is(stored);
            if (stored != null && Placeholder.isLease(round.bid.placeholder(), stored)) {
                round.take(now);
            } else if (now.isPresent() || (loading && Placeholder.foundNothing(before.stored(), stored))) {
                round.answered.add(now);
            } else if (loading && Placeholder.isLoading(stored) && !mustWaitFor(now)) {
                round.unleased.add(now);
            } else {
                waiting.add(now);
            }
        }
    }

    /** The entries that one claim has settled. It must be released. */
    final class Round {
        /** Somebody else has stored these, or found that there is nothing to store. */
        final List<Seen> answered = new ArrayList<>();
        /** These are ours to work on. */
        final List<Seen> leased = new ArrayList<>();
        /** Another's lease on these cannot be waited for. They may be loaded, but not stored. */
        final List<Seen> unleased = new ArrayList<>();
        /** Redis can give no lease on these. */
        final List<Seen> offline = new ArrayList<>();

        private final Bid bid;
        private final Set<RedisKey> held = new LinkedHashSet<>();
        private @Nullable CacheException failure;
        private final Renewals renewals = new Renewals();

        private Round(Bid bid) {
            this.bid = bid;
        }

        private void take(Seen seen) {
            leased.add(seen);
            held.add(seen.id());
        }

        private boolean isEmpty() {
            return answered.isEmpty() && leased.isEmpty() && unleased.isEmpty() && offline.isEmpty();
        }

        private void start(boolean endsAtLoadTimeout) {
            if (failure != null) {
                throw failure;
            }
            if (!held.isEmpty()) {
                List<RedisKey> ids = List.copyOf(held);
                renewals.start(
                        threads,
                        endsAtLoadTimeout ? calls.loadTimeout.toNanos() : Long.MAX_VALUE,
                        () -> ids.forEach(id -> store.renew(id, bid.placeholder())));
            }
        }

        /** A change that reached Redis has replaced its placeholder, or found it gone. */
        void spent(Change change) {
            if (change.failure == null && !change.lockedOut) {
                held.remove(change.target.id());
            }
        }

        /** Tells those who wait for these entries that there is nothing to wait for. */
        Pending foundNothing(List<RedisKey> ids) {
            ids.forEach(held::remove);
            return store.release(ids, bid.placeholder(), true);
        }

        /** Gives up the leases that are still held. */
        Pending release() {
            renewals.close();
            List<RedisKey> ids = List.copyOf(held);
            held.clear();
            return store.release(ids, bid.placeholder(), false);
        }
    }
}
