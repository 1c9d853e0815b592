package io.redjay.internal.engine;

import io.redjay.internal.near.NearCache;
import io.redjay.internal.near.Region;
import io.redjay.internal.store.RedisKey;
import java.util.List;
import java.util.function.LongConsumer;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** One pass that brings a cache's entries nearby, for as long as they push no other out. */
final class Preload {
    private final NearCache near;
    private final Region region;
    private final Coding coding;
    private long added;

    Preload(NearCache near, Region region, Coding coding) {
        this.near = near;
        this.region = region;
        this.coding = coding;
    }

    long run(List<EntryScan> scans, LongConsumer progress) {
        region.dropUnservable();
        long evictions = near.evictions();
        for (EntryScan scan : scans) {
            // The room is an estimate, so an eviction has the last word.
            while (scan.hasMoreToRequest() && region.room() > 0 && near.evictions() == evictions) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CacheException("Interrupted after preloading " + added + " entries");
                }
                long before = added;
                scan.request(region.room(), this::targetIfMissing, true);
                scan.collect(seen -> added += region.holds(seen.key()) ? 1 : 0);
                if (added > before) {
                    progress.accept(added);
                }
            }
        }
        return added;
    }

    private @Nullable Target targetIfMissing(RedisKey id) {
        Target target = coding.targetOf(id);
        return target == null || region.holds(target.key()) ? null : target;
    }
}
