package io.redjay.internal.redis;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a server says of itself in its reply to {@code HELLO}. */
public record ServerInfo(String server, String version, boolean cluster, boolean primary) {
    static final Command HELLO = Command.of("HELLO", "3");

    static ServerInfo parse(@Nullable Object hello) {
        Map<String, String> fields = new HashMap<>();
        for (Object item : Request.list(hello)) {
            if (item instanceof Map.Entry<?, ?> field && field.getValue() instanceof byte[] value) {
                fields.put(Request.text(field.getKey()), Request.text(value));
            }
        }
        return new ServerInfo(
                fields.getOrDefault("server", "redis"),
                fields.getOrDefault("version", "0"),
                "cluster".equals(fields.get("mode")),
                "master".equals(fields.get("role")));
    }

    int majorVersion() {
        return Integer.parseInt(version.split("\\D", 2)[0]);
    }
}
