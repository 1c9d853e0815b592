package io.redjay.internal.engine;

import io.redjay.internal.events.CacheEvents;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.redis.Router;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.KeyScan;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.LongConsumer;
import javax.cache.Cache;
import javax.cache.CacheException;

/** The operations that visit every entry, and the clearing of some. */
public final class WholeCache {
    private final Router router;
    private final NearCache near;
    private final Keyspace keyspace;
    private final Tiers tiers;
    private final Coding coding;
    private final Reads reads;
    private final Writes writes;
    private final Degradation degradation;
    private final OfflineLoads offlineLoads;
    private final boolean writesThrough;
    private final Statistics statistics;
    private final CacheEvents<?, ?> events;

    WholeCache(
            Router router,
            NearCache near,
            Tiers tiers,
            Coding coding,
            Reads reads,
            Writes writes,
            Degradation degradation,
            OfflineLoads offlineLoads,
            boolean writesThrough,
            Statistics statistics,
            CacheEvents<?, ?> events) {
        this.router = router;
        this.near = near;
        this.keyspace = coding.keyspace;
        this.tiers = tiers;
        this.coding = coding;
        this.reads = reads;
        this.writes = writes;
        this.degradation = degradation;
        this.offlineLoads = offlineLoads;
        this.writesThrough = writesThrough;
        this.statistics = statistics;
        this.events = events;
    }

    public Iterator<Cache.Entry<Object, Object>> iterator() {
        return new EntryIterator(scans(), coding, reads, writes);
    }

    /** Returns how many entries it has brought nearby. */
    public long preload(LongConsumer progress) {
        return tiers.fills() ? new Preload(near, tiers.region, coding).run(scans(), progress) : 0;
    }

    private List<EntryScan> scans() {
        return KeyScan.perPrimary(router, keyspace).stream()
                .map(scan -> new EntryScan(scan, tiers))
                .toList();
    }

    /** Deletes the placeholders of loads too, which voids those loads. */
    public void clear() {
        empty(() -> KeyScan.drain(router, keyspace, tiers::dropScanned), true);
    }

    public void clear(Iterable<?> keys) {
        try {
            Chunks.each(
                    keys,
                    (List<Object> chunk) ->
                            degradation.delete(chunk.stream().map(coding::id).toList()));
        } finally {
            offlineLoads.cleared();
        }
    }

    public void removeAll() {
        if (!writesThrough && !statistics.isEnabled() && events.audience() == Audience.NOBODY) {
            clear();
        } else {
            // A writer must be told of each key, and only Redis knows them.
            empty(this::removeScanned, !writesThrough);
        }
    }

    /** In batches that span the primaries, so that a writer hears of a small cache's entries in one call. */
    private void removeScanned() {
        Chunks<RedisKey> chunks = new Chunks<>(id -> 0, this::remove);
        KeyScan.drain(router, keyspace, ids -> {
            ids.forEach(chunks::add);
            return Pending.DONE;
        });
        chunks.flush();
    }

    private void empty(Runnable deletion, boolean mayDegrade) {
        try {
            deletion.run();
        } catch (CacheException e) {
            if (!mayDegrade) {
                throw e;
            }
            degradation.excuseClear(e);
        } finally {
            offlineLoads.cleared();
            // The pushes for what has been deleted, by us or just before the scan came by, may be on their way.
            tiers.forgetAll();
        }
    }

    private void remove(List<RedisKey> ids) {
        List<Target> targets = new ArrayList<>();
        List<RedisKey> others = new ArrayList<>();
        for (RedisKey id : new LinkedHashSet<>(ids)) {
            Target target = coding.targetOf(id);
            if (target != null) {
                targets.add(target);
            } else if (keyspace.isEntry(id)) {
                others.add(id);
            }
        }
        writes.removeAll(writesThrough ? present(targets, others) : targets);
        tiers.drop(others);
    }

    /** The writer must not delete a record whose entry is only being loaded. */
    private List<Target> present(List<Target> targets, List<RedisKey> others) {
        List<Target> present = new ArrayList<>();
        for (int done = 0; done < targets.size(); ) {
            List<Seen> step = new ArrayList<>();
            int end = Math.min(targets.size(), done + tiers.readAhead());
            tiers.inspect(targets.subList(done, end), step).await();
            done = end;
            for (Seen seen : step) {
                if (seen.isPresent()) {
                    present.add(seen.target());
                } else {
                    others.add(seen.id());
                }
            }
        }
        return present;
    }
}
