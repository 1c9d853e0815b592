package io.redjay.internal.redis;

import org.jspecify.annotations.Nullable;

/** Asks a node whether it is in touch with a working cluster. */
public final class ClusterInfo {
    public static final Command COMMAND = Command.of("CLUSTER", "INFO");

    private ClusterInfo() {}

    public static boolean isHealthy(@Nullable Object reply) {
        return Request.text(reply).contains("cluster_state:ok");
    }
}
