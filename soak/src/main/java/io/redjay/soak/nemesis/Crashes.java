package io.redjay.soak.nemesis;

import static io.redjay.soak.nemesis.Scene.letRun;

import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import redis.clients.jedis.Jedis;

/** Faults that can lose writes. Each finds out from the servers how short it can make its excuses. */
final class Crashes {
    private static final Pattern OFFSET = Pattern.compile("master_repl_offset:(\\d+)");

    private Crashes() {}

    static void killPrimary(Scene scene) {
        RedisServer replica = replicaOf(scene);
        long replicated = awaitReplication(scene, replica);
        long killed = scene.now();
        scene.primary.kill();
        scene.note(Kind.LOSS, replicated);
        awaitTakeover(scene, replica, killed);
        scene.primary.restart();
        end(scene);
    }

    static void freezePrimary(Scene scene) {
        RedisServer replica = replicaOf(scene);
        long replicated = awaitReplication(scene, replica);
        long frozen = scene.now();
        scene.primary.freeze();
        // The signal takes effect a moment after it is sent.
        letRun(Duration.ofMillis(20));
        scene.note(Kind.LOSS, replicated);
        awaitTakeover(scene, replica, frozen);

        long thawed = scene.now();
        scene.primary.thaw();
        await("the old primary to step down", () -> !isPrimary(scene.primary));
        scene.note(Kind.LOSS, thawed);
        scene.note(Kind.DEPOSED, thawed);
        end(scene);
    }

    /** The clients still reach it, and it acknowledges their writes until it notices. */
    static void isolatePrimary(Scene scene) {
        RedisServer replica = replicaOf(scene);
        long replicated = awaitReplication(scene, replica);
        scene.cluster.network().isolate(scene.primary);
        long[] stillServing = {scene.now()};
        long[] stillReplica = {scene.now()};
        await("the isolated primary to stop serving", () -> {
            long asked = scene.now();
            boolean serving = isServing(scene.primary);
            stillServing[0] = serving ? asked : stillServing[0];
            long askedAgain = scene.now();
            stillReplica[0] = isPrimary(replica) ? stillReplica[0] : askedAgain;
            return !serving;
        });
        scene.note(Kind.LOSS, replicated);
        if (isPrimary(replica)) {
            scene.note(Kind.DEPOSED, stillReplica[0]);
        }
        await(
                "the replica to take over",
                () -> scene.cluster.servers().stream()
                        .filter(server -> !server.equals(scene.primary))
                        .allMatch(server -> isServing(server) && knowsAsPrimary(server, replica)));
        scene.endOutage(stillServing[0]);
        scene.cluster.network().heal();
        end(scene);
    }

    /** It comes back before it is replaced, and its replica then copies its emptiness. */
    static void restartEmpty(Scene scene) {
        long replicated = awaitReplication(scene, replicaOf(scene));
        long killed = scene.now();
        scene.primary.restart();
        long restarted = scene.now() + 1;
        scene.cluster.awaitHealthy();
        if (scene.cluster.primaries().contains(scene.primary)) {
            scene.note(Kind.WIPE, killed, restarted, Window.EVERY_JVM, scene.keys);
        } else {
            scene.note(Kind.POSSIBLE_WIPE, killed);
            scene.note(Kind.LOSS, replicated);
        }
        scene.endOutage(killed);
        end(scene);
    }

    private static void awaitTakeover(Scene scene, RedisServer replica, long outageStart) {
        await("the replica to take over", () -> isPrimary(replica));
        scene.cluster.awaitHealthy();
        scene.endOutage(outageStart);
    }

    private static void end(Scene scene) {
        scene.cluster.awaitHealthy();
        scene.note(Kind.MOVE, scene.start);
    }

    /** Returns a time such that the replica has every write that the primary had applied by then. */
    private static long awaitReplication(Scene scene, RedisServer replica) {
        long asked = scene.now();
        long offset = offsetOf(scene.primary);
        await("the replica to catch up", () -> offsetOf(replica) >= offset);
        return asked;
    }

    private static RedisServer replicaOf(Scene scene) {
        return scene.cluster.replicasOf(scene.primary).get(0);
    }

    private static long offsetOf(RedisServer server) {
        Matcher offset = OFFSET.matcher(replicationOf(server));
        if (!offset.find()) {
            throw new IllegalStateException(server + " reports no replication offset");
        }
        return Long.parseLong(offset.group(1));
    }

    private static boolean isPrimary(RedisServer server) {
        return replicationOf(server).contains("role:master");
    }

    private static String replicationOf(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            return jedis.info("replication");
        }
    }

    private static boolean isServing(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            return jedis.clusterInfo().contains("cluster_state:ok");
        }
    }

    private static boolean knowsAsPrimary(RedisServer observer, RedisServer subject) {
        try (Jedis asked = observer.connect();
                Jedis named = subject.connect()) {
            String id = named.clusterMyId();
            return asked.clusterNodes().lines().anyMatch(line -> line.startsWith(id) && line.contains("master"));
        }
    }

    private static void await(String goal, Callable<Boolean> reached) {
        Awaitility.await(goal)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofMinutes(1))
                .until(reached);
    }
}
