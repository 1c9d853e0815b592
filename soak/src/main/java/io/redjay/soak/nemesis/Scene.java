package io.redjay.soak.nemesis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.soak.history.Clock;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Terms;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** One fault in progress: its victims, and the windows that it owes the checker. */
final class Scene {
    final RedisCluster cluster;
    final Clients clients;
    final Random random;
    final RedisServer primary;
    final int jvm;

    /** The keys that the primary owned at the start. */
    final Set<Key> keys;

    final long start;
    final List<Window> windows = new ArrayList<>();

    private final Clock clock;
    private final String name;

    Scene(String name, RedisCluster cluster, RedisServer primary, Clients clients, Clock clock, Random random) {
        this.name = name;
        this.cluster = cluster;
        this.primary = primary;
        this.clients = clients;
        this.clock = clock;
        this.random = random;
        this.jvm = random.nextInt(Terms.JVMS);
        this.keys = keysOf(cluster, primary);
        this.start = clock.before();
    }

    static Set<Key> keysOf(RedisCluster cluster, RedisServer primary) {
        Set<Integer> slots = new HashSet<>(cluster.slotsOf(primary));
        return Key.ALL.stream().filter(key -> slots.contains(slotOf(key))).collect(Collectors.toSet());
    }

    static int slotOf(Key key) {
        return RedisCluster.slotOf(key.inRedis().getBytes(UTF_8));
    }

    long now() {
        return clock.before();
    }

    /** Notes a window that ends now, for the primary's keys. */
    void note(Kind kind, long from) {
        note(kind, from, clock.after(), Window.EVERY_JVM, keys);
    }

    void note(Kind kind, long from, long until, int hitJvm, Set<Key> hitKeys) {
        windows.add(new Window(kind, from, until, hitJvm, hitKeys, name));
    }

    /** Notes a window that ends now, for every key. */
    void noteForAll(Kind kind, long from) {
        note(kind, from, clock.after(), Window.EVERY_JVM, Set.copyOf(Key.ALL));
    }

    /** To be called when the servers are healthy and within reach again. Gives the clients their time to recover. */
    void endOutage(long from, int hitJvm, Set<Key> hitKeys) {
        long until = clock.after() + Terms.micros(Terms.RECOVERY);
        note(Kind.OUTAGE, from, until, hitJvm, hitKeys);
        letRun(Terms.RECOVERY);
    }

    void endOutage(long from) {
        endOutage(from, Window.EVERY_JVM, keys);
    }

    Duration between(int leastMillis, int mostMillis) {
        return Duration.ofMillis(random.nextInt(leastMillis, mostMillis + 1));
    }

    /** Lets things run their course. */
    static void letRun(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted during a fault", e);
        }
    }
}
