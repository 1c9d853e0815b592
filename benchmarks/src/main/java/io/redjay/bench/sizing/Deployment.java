package io.redjay.bench.sizing;

import java.time.Duration;

/**
 * The servers, and the way to them.
 *
 * @param shards 1 stands for a server that is no cluster
 * @param replicas of each shard
 * @param trackedKeys each server's {@code tracking-table-max-keys}, where 0 is no limit
 * @param roundTrip what a {@code PING} takes
 */
record Deployment(int shards, int replicas, long trackedKeys, Duration roundTrip) {
    static final long DEFAULT_TRACKED_KEYS = 1_000_000;

    Deployment {
        Limits.check("--shards", shards, 1, 1000);
        Limits.check("--replicas", replicas, 0, 10);
        Limits.check("--tracking-table-max-keys", (double) trackedKeys, 0, 1e12);
    }

    boolean isCluster() {
        return shards > 1;
    }

    int nodes() {
        return shards * (1 + replicas);
    }

    double trackingRoom() {
        return trackedKeys == 0 ? Double.POSITIVE_INFINITY : (double) trackedKeys * shards;
    }

    Deployment across(Duration otherRoundTrip) {
        return new Deployment(shards, replicas, trackedKeys, otherRoundTrip);
    }
}
