package io.redjay.bench.sizing;

import io.redjay.internal.near.NearCache;

/** What clients cost whatever they ask for: connections, threads and heartbeats. */
record Upkeep(Fleet fleet) {
    /** A line of {@code CLUSTER NODES}, where each shard has one range of slots. */
    private static final int NODE_LINE_BYTES = 120;

    private static final int CLUSTER_INFO_BYTES = 910;
    private static final int HELLO_BYTES = 150;
    private static final int LONGEST_DIRECT_REPLY = 2048;

    /** The tracked and the plain one, and the bulk one for large values. */
    int connectionsPerClientAndShard() {
        return fleet.entries().isLarge() ? 3 : 2;
    }

    long connectionsPerShard() {
        return (long) connectionsPerClientAndShard() * fleet.demand().clients();
    }

    int connectionsPerClient() {
        return connectionsPerClientAndShard() * fleet.deployment().shards();
    }

    /** One for each connection, and the timer. */
    int threadsPerClient() {
        return connectionsPerClient() + 1;
    }

    double heartbeatsPerShard() {
        return fleet.demand().clients()
                * 1e9
                / NearCache.heartbeatPeriod(fleet.maxStaleness()).toNanos();
    }

    /** A single server's heartbeat is {@code HELLO}, and a bulletin's script runs two commands of its own. */
    double commandsPerShard() {
        return heartbeatsPerShard() * (!fleet.deployment().isCluster() ? 1 : readsBulletin() ? 3 : 2);
    }

    double replyBytesPerShard() {
        return heartbeatsPerShard() * (readsBulletin() ? NODE_LINE_BYTES + 10 : directReplyBytes());
    }

    /** A fence asks every primary directly. */
    double fenceBytes() {
        return (double) directReplyBytes() * fleet.deployment().shards();
    }

    private int directReplyBytes() {
        Deployment deployment = fleet.deployment();
        return deployment.isCluster() ? NODE_LINE_BYTES * deployment.nodes() + CLUSTER_INFO_BYTES : HELLO_BYTES;
    }

    private boolean readsBulletin() {
        return fleet.deployment().isCluster()
                && NODE_LINE_BYTES * fleet.deployment().nodes() > LONGEST_DIRECT_REPLY;
    }
}
