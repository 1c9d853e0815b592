package io.redjay.internal.engine;

import io.redjay.internal.engine.LoadLeases.Contest;
import io.redjay.internal.engine.LoadLeases.Purpose;
import io.redjay.internal.engine.LoadLeases.Round;
import io.redjay.internal.store.RedisKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.cache.event.CacheEntryListenerException;
import org.jspecify.annotations.Nullable;

/** Loads entries once for the fleet, and stores each only if nothing has happened to it since the load began. */
final class Loads {
    private final Loader loader;
    private final LoadLeases leases;
    private final OfflineLoads offline;
    private final Committer committer;
    private final Tiers tiers;
    private final Coding coding;

    Loads(Loader loader, LoadLeases leases, OfflineLoads offline, Committer committer, Tiers tiers, Coding coding) {
        this.loader = loader;
        this.leases = leases;
        this.offline = offline;
        this.committer = committer;
        this.tiers = tiers;
        this.coding = coding;
    }

    /** With this, the read of one key can take the lease for the load that may follow. */
    byte[] bid() {
        return leases.newPlaceholder();
    }

    /** For a read: gives {@code results} each value that this caller or another has loaded. */
    void readThrough(List<Seen> absent, boolean bulk, BiConsumer<Object, Object> results) {
        Job job = new Job(bulk, true, tiers.outageIsMiss(), results);
        for (Contest contest = leases.contest(absent, Purpose.LOAD); !contest.isOver(); ) {
            job.run(contest.await(), List.of());
        }
    }

    /** For {@code loadAll}, whose whole point is to store: a failure to do so is never passed over. */
    void preload(List<?> keys, boolean replace) {
        List<Seen> seen = tiers.inspect(keys.stream().map(coding::target).toList());
        Job job = new Job(true, false, false, (key, value) -> {});
        Contest contest =
                leases.contest(seen.stream().filter(entry -> !entry.isPresent()).toList(), Purpose.PRELOAD);
        job.run(contest.claim(), replace ? seen.stream().filter(Seen::isPresent).toList() : List.of());
        while (!contest.isOver()) {
            job.run(contest.await(), List.of());
        }
    }

    private final class Job {
        private final boolean bulk;
        private final boolean keepNearby;
        private final boolean storingMayFail;
        private final BiConsumer<Object, Object> results;

        Job(boolean bulk, boolean keepNearby, boolean storingMayFail, BiConsumer<Object, Object> results) {
            this.bulk = bulk;
            this.keepNearby = keepNearby;
            this.storingMayFail = storingMayFail;
            this.results = results;
        }

        void run(Round round, List<Seen> reloading) {
            List<Change> changes;
            try (round) {
                round.answered.forEach(seen -> give(seen, seen.value()));
                changes = load(round, reloading);
                Chunks.ofChanges(changes, chunk -> committer.apply(chunk, bulk).await());
                changes.forEach(round::spent);
            }
            committer.report(changes, System.nanoTime());
            for (Change change : changes) {
                if (change.failure != null
                        && (!storingMayFail || change.failure instanceof CacheEntryListenerException)) {
                    throw change.failure;
                }
            }
            offline.load(round.offline, loader, bulk, this::give);
        }

        private List<Change> load(Round round, List<Seen> reloading) {
            List<Seen> storable =
                    Stream.concat(round.leased.stream(), reloading.stream()).toList();
            List<Object> keys = new ArrayList<>();
            storable.forEach(seen -> keys.add(seen.key()));
            round.unleased.forEach(seen -> keys.add(seen.key()));
            if (keys.isEmpty()) {
                return List.of();
            }
            Map<Object, @Nullable Object> loaded = loader.load(keys, bulk);

            round.unleased.forEach(seen -> give(seen, loaded.get(seen.key())));
            List<Change> changes = new ArrayList<>();
            List<RedisKey> unknown = new ArrayList<>();
            for (Seen seen : storable) {
                Object value = loaded.get(seen.key());
                give(seen, value);
                if (value != null) {
                    Change change = new Change(Operation.LOAD, seen.target(), value, coding).ifUnchangedSince(seen);
                    change.keepNearby = keepNearby;
                    changes.add(change);
                } else if (!seen.isPresent()) {
                    unknown.add(seen.id());
                }
            }
            round.foundNothing(unknown);
            return changes;
        }

        private void give(Seen seen, @Nullable Object value) {
            if (value != null) {
                coding.checkType(value);
                results.accept(seen.key(), value);
            }
        }
    }
}
