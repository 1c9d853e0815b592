package io.redjay.bench.load;

import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.Jedises;
import io.redjay.bench.contenders.Labelled;
import io.redjay.bench.contenders.Lettuces;
import io.redjay.bench.contenders.Redissons;
import io.redjay.bench.contenders.Redjay;
import java.util.Map;

/** The contenders for a {@link Load}. Redisson's JCache is not one, because it makes keys outside any prefix. */
public enum Client implements Labelled {
    REDJAY,
    JEDIS,
    JEDIS_CLIENT_SIDE_CACHE,
    LETTUCE,
    REDISSON_LOCAL_MAP;

    @Override
    public String label() {
        return withRoomFor(1).label();
    }

    boolean keepsEntriesNearby() {
        return this != JEDIS && this != LETTUCE;
    }

    Contender withRoomFor(int nearEntries) {
        return switch (this) {
            // The heap is sized for these entries, and only their number is to bound them.
            case REDJAY ->
                new Redjay(Map.of(
                        "redjay.defaults.near-cache.max-entries",
                        String.valueOf(nearEntries),
                        "redjay.near-cache-memory",
                        "70%"));
            case JEDIS -> Jedises.POOLED;
            case JEDIS_CLIENT_SIDE_CACHE -> Jedises.cachingAtMost(nearEntries);
            case LETTUCE -> Lettuces.SHARED;
            case REDISSON_LOCAL_MAP -> Redissons.localMapOfAtMost(nearEntries);
        };
    }
}
