package io.redjay.internal.redis;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a server says of itself in its reply to {@code HELLO}. */
public record ServerInfo(String server, String version, boolean cluster, boolean sentinel, boolean primary) {
    static final Command HELLO = Command.of("HELLO", "3");

    static ServerInfo parse(@Nullable Object hello) {
        Map<String, String> fields = fields(hello);
        return new ServerInfo(
                fields.getOrDefault("server", "redis"),
                fields.getOrDefault("version", "0"),
                "cluster".equals(fields.get("mode")),
                "sentinel".equals(fields.get("mode")),
                // Some proxies name no role, and lead only to primaries.
                "master".equals(fields.getOrDefault("role", "master")));
    }

    /** The fields of a map reply that hold text. */
    static Map<String, String> fields(@Nullable Object reply) {
        Map<String, String> fields = new HashMap<>();
        for (Object item : Request.list(reply)) {
            if (item instanceof Map.Entry<?, ?> field && field.getValue() instanceof byte[] value) {
                fields.put(Request.text(field.getKey()), Request.text(value));
            }
        }
        return fields;
    }

    /** A replica outside a cluster answers reads, however old its data, and redirects nobody. */
    boolean isLoneReplica() {
        return !cluster && !primary;
    }

    /** {@code SET IFEQ} came with Redis 8.4 and Valkey 8.1. */
    boolean lacksIfEq() {
        return !sentinel && isOlderThan(8, server.equals("valkey") ? 1 : 4);
    }

    boolean isOlderThan(int major, int minor) {
        String[] parts = (version + ".0").split("\\D+", -1);
        int[] own = {Integer.parseInt(parts[0]), Integer.parseInt(parts[1])};
        return Arrays.compare(own, new int[] {major, minor}) < 0;
    }
}
