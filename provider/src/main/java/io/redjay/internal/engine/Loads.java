package io.redjay.internal.engine;

import io.redjay.internal.engine.LoadLeases.Contest;
import io.redjay.internal.engine.LoadLeases.Purpose;
import io.redjay.internal.engine.LoadLeases.Round;
import io.redjay.internal.store.Bid;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Answer;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import javax.cache.event.CacheEntryListenerException;
import org.jspecify.annotations.Nullable;

/** Loads entries once for the fleet, and stores each only if nothing has happened to it since the load began. */
final class Loads {
    private final LoaderCalls calls;
    private final LoadLeases leases;
    private final OfflineLoads offline;
    private final Committer committer;
    private final Tiers tiers;
    private final Coding coding;

    Loads(LoaderCalls calls, LoadLeases leases, OfflineLoads offline, Committer committer, Tiers tiers, Coding coding) {
        this.calls = calls;
        this.leases = leases;
        this.offline = offline;
        this.committer = committer;
        this.tiers = tiers;
        this.coding = coding;
    }

    Bid bid() {
        return leases.newBid();
    }

    /** For a read: gives {@code results} each value that this caller or another has loaded. */
    Pending readThrough(List<Seen> absent, Loader loader, BiConsumer<Seen, @Nullable Object> results) {
        return new Job(loader, true, tiers.outageIsMiss(), results).runAll(leases.contest(absent, Purpose.LOAD));
    }

    /** For {@code loadAll}, whose whole point is to store: a failure to do so is never passed over. */
    void loadAll(List<?> keys, Loader loader, boolean replace) {
        List<Seen> seen = new ArrayList<>();
        tiers.inspect(keys.stream().map(coding::target).toList(), seen).await();
        Job job = new Job(loader, false, false, (entry, value) -> {});
        Contest contest =
                leases.contest(seen.stream().filter(entry -> !entry.isPresent()).toList(), Purpose.PRELOAD);
        job.run(
                        contest.claim().get(),
                        replace ? seen.stream().filter(Seen::isPresent).toList() : List.of())
                .await();
        job.runAll(contest).await();
    }

    private final class Job {
        private final Loader loader;
        private final boolean keepNearby;
        private final boolean storingMayFail;
        private final BiConsumer<Seen, @Nullable Object> results;

        Job(Loader loader, boolean keepNearby, boolean storingMayFail, BiConsumer<Seen, @Nullable Object> results) {
            this.loader = loader;
            this.keepNearby = keepNearby;
            this.storingMayFail = storingMayFail;
            this.results = results;
        }

        Pending runAll(Contest contest) {
            return Pending.repeat(() -> !contest.isOver(), () -> {
                Answer<Round> round = contest.settleSome();
                return round.thenBegin(() -> run(round.value(), List.of()));
            });
        }

        Pending run(Round round, List<Seen> reloading) {
            List<Change> changes = new ArrayList<>();
            return Pending.begin(() -> load(round, reloading, changes))
                    .thenBegin(() -> committer.applyAll(changes))
                    .then(() -> changes.forEach(round::spent))
                    .alwaysBegin(round::release)
                    .thenBegin(() -> committer.reportLoads(
                            changes, failure -> storingMayFail && !(failure instanceof CacheEntryListenerException)))
                    .thenBegin(() -> offline.load(round.offline, loader, results));
        }

        private Pending load(Round round, List<Seen> reloading, List<Change> changes) {
            round.answered.forEach(seen -> results.accept(seen, seen.value()));
            List<Seen> entries = new ArrayList<>(round.leased);
            entries.addAll(reloading);
            int storable = entries.size();
            entries.addAll(round.unleased);
            List<@Nullable Object> values = new ArrayList<>(entries.size());
            return calls.load(loader, entries, results.andThen((seen, value) -> values.add(value)))
                    .thenBegin(() -> {
                        List<RedisKey> unknown = new ArrayList<>();
                        for (int i = 0; i < storable; i++) {
                            Seen seen = entries.get(i);
                            if (values.get(i) != null) {
                                Change change = Change.load(seen.target(), values.get(i), coding)
                                        .ifUnchangedSince(seen);
                                change.keepNearby = keepNearby;
                                changes.add(change);
                            } else if (!seen.isPresent()) {
                                unknown.add(seen.id());
                            }
                        }
                        return round.foundNothing(unknown);
                    });
        }
    }
}
