package io.redjay.soak.nemesis;

import static io.redjay.soak.nemesis.Scene.letRun;

import io.redjay.soak.history.Key;
import io.redjay.soak.history.Terms;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.NetworkFaults;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.Set;

/** Faults after which each primary is what it was, with all its data. They excuse errors and misses, and nothing else. */
final class Disruptions {
    private static final int DROPS = 6;

    private Disruptions() {}

    /** The other JVMs go on writing, so only the lease keeps this one from serving what they have replaced. */
    static void silenceOneClient(Scene scene) {
        victim(scene).silence();
        letRun(scene.between(900, 1_400));
        victim(scene).resume();
        scene.endOutage(scene.start, scene.jvm, scene.keys);
    }

    static void holdOneClientsReplies(Scene scene) {
        victim(scene).holdReplies();
        letRun(scene.between(900, 1_400));
        victim(scene).resume();
        scene.endOutage(scene.start, scene.jvm, scene.keys);
    }

    /** Writes are applied and others build on them, and then the writer loses its connection with time left to retry. */
    static void dropReplies(Scene scene) {
        for (int i = 0; i < DROPS; i++) {
            victim(scene).holdReplies();
            letRun(scene.between(200, 400));
            victim(scene).cutConnections();
            victim(scene).resume();
            letRun(Duration.ofMillis(100));
        }
        scene.endOutage(scene.start, scene.jvm, scene.keys);
    }

    static void silenceAllClients(Scene scene) {
        proxy(scene).silence();
        letRun(scene.between(600, 1_600));
        if (scene.random.nextBoolean()) {
            proxy(scene).cutConnections();
        }
        proxy(scene).resume();
        scene.endOutage(scene.start);
    }

    static void killConnections(Scene scene) {
        scene.primary.killClientConnections();
        scene.endOutage(scene.start);
    }

    /** Too short for a failover. */
    static void freezeBriefly(Scene scene) {
        scene.primary.freeze();
        letRun(scene.between(600, 1_200));
        scene.primary.thaw();
        scene.endOutage(scene.start);
    }

    static void pauseClient(Scene scene) {
        scene.clients.pause(scene.jvm, scene.between(500, 1_500));
        scene.endOutage(scene.start, scene.jvm, Set.copyOf(Key.ALL));
    }

    /** Excuses nothing. */
    static void slowNetwork(Scene scene) {
        proxy(scene).delay(scene.between(5, 40));
        letRun(Duration.ofSeconds(1));
        proxy(scene).delay(Duration.ZERO);
    }

    /** Excuses nothing. */
    static void flushScripts(Scene scene) {
        scene.cluster.servers().forEach(RedisServer::flushScripts);
    }

    private static FaultProxy proxy(Scene scene) {
        return scene.cluster.network().clientsOf(scene.primary);
    }

    private static NetworkFaults victim(Scene scene) {
        return proxy(scene).forUser(Terms.userOf(scene.jvm));
    }
}
