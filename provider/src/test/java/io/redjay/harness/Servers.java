package io.redjay.harness;

import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import io.redjay.testkit.SlotMigration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import redis.clients.jedis.Jedis;

/** The servers that tests share. A test that harms a server starts its own. They end with the JVM. */
public final class Servers {
    private static final Pattern CALLS = Pattern.compile("cmdstat_([^:]+):calls=(\\d+)");

    private static RedisCluster cluster;
    private static RedisServer single;

    private Servers() {}

    public static synchronized RedisCluster cluster() {
        if (cluster == null) {
            cluster = RedisCluster.start(3);
        }
        return cluster;
    }

    public static synchronized RedisServer single() {
        if (single == null) {
            single = RedisServer.start();
        }
        return single;
    }

    public static Stream<Named<RedisDeployment>> both() {
        return Stream.of(Named.of("cluster", cluster()), Named.of("single server", single()));
    }

    /** Begins to move a slot to the next primary. */
    public static SlotMigration beginMoving(RedisCluster redis, int slot) {
        List<RedisServer> primaries = redis.primaries();
        int owner = primaries.indexOf(redis.primaryOfSlot(slot));
        return redis.beginMigration(slot, primaries.get((owner + 1) % primaries.size()));
    }

    /** How often the primaries have run these commands, those inside scripts included. */
    public static long calls(RedisDeployment redis, String... commands) {
        long calls = 0;
        for (RedisServer primary : redis.primaries()) {
            try (Jedis jedis = primary.connect()) {
                for (Matcher line = CALLS.matcher(jedis.info("commandstats")); line.find(); ) {
                    calls += Set.of(commands).contains(line.group(1)) ? Long.parseLong(line.group(2)) : 0;
                }
            }
        }
        return calls;
    }

    public static long reads(RedisDeployment redis) {
        return calls(redis, "get", "getrange", "mget");
    }

    public static long scripts(RedisDeployment redis) {
        return calls(redis, "evalsha", "eval");
    }

    /** A number from {@code INFO}. */
    public static long stat(RedisServer server, String name) {
        try (Jedis jedis = server.connect()) {
            Matcher line = Pattern.compile("(?m)^" + name + ":(\\d+)").matcher(jedis.info());
            if (!line.find()) {
                throw new AssertionError("INFO has no " + name);
            }
            return Long.parseLong(line.group(1));
        }
    }

    public static Set<String> keys(RedisDeployment redis, String pattern) {
        Set<String> keys = new HashSet<>();
        for (RedisServer primary : redis.primaries()) {
            try (Jedis jedis = primary.connect()) {
                keys.addAll(jedis.keys(pattern));
            }
        }
        return keys;
    }
}
