package io.redjay.soak.nemesis;

import static io.redjay.soak.nemesis.Scene.letRun;

import io.redjay.soak.history.Clock;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Deals faults from a shuffled deck, one at a time, and logs what each excuses. */
public final class Nemesis {
    private static final long NODE_TIMEOUT_MILLIS = 2_000;

    /** Redis lets a replica stand for election only once in this time, and pauses writes while a planned one waits. */
    private static final long ELECTION_GAP_MICROS = 4 * NODE_TIMEOUT_MILLIS * 1_000;

    private final RedisCluster cluster;
    private final Clients clients;
    private final Clock clock;
    private final Path log;
    private final PrintStream progress;
    private final Map<RedisServer, Long> electedAt = new HashMap<>();

    public Nemesis(RedisCluster cluster, Clients clients, Clock clock, Path log, PrintStream progress) {
        this.cluster = cluster;
        this.clients = clients;
        this.clock = clock;
        this.log = log;
        this.progress = progress;
    }

    /** Three shards, of which each goes on when another is down. */
    public static RedisCluster startCluster() {
        List<String> arguments = new ArrayList<>(Clients.users());
        Collections.addAll(arguments, "--cluster-node-timeout", Long.toString(NODE_TIMEOUT_MILLIS));
        Collections.addAll(arguments, "--cluster-require-full-coverage", "no");
        return RedisCluster.startProxied(3, 1, arguments.toArray(String[]::new));
    }

    /** Goes on for the duration, and until each of the faults has struck once. */
    public void run(List<Fault> faults, Duration duration, long seed) throws IOException {
        Random random = new Random(seed);
        List<Fault> deck = new ArrayList<>(faults);
        long end = System.nanoTime() + duration.toNanos();
        for (int dealt = 0; dealt < deck.size() || System.nanoTime() - end < 0; dealt++) {
            if (dealt % deck.size() == 0) {
                Collections.shuffle(deck, random);
            }
            strike(deck.get(dealt % deck.size()), new Random(random.nextLong()));
            clients.requireAlive();
        }
    }

    private void strike(Fault fault, Random random) throws IOException {
        List<RedisServer> before = cluster.primaries();
        Scene scene = new Scene(fault.toString(), cluster, victimOf(fault, random), clients, clock, random);
        progress.printf(Locale.ROOT, "%7.1f s  %s%n", scene.start / 1e6, fault);
        try {
            fault.strike(scene);
            letRun(scene.between(100, 400));
            List<RedisServer> elected = new ArrayList<>(cluster.primaries());
            elected.removeAll(before);
            elected.forEach(primary -> electedAt.put(primary, scene.now()));
            if (elected.size() > (fault.mayElect ? 1 : 0)) {
                // Nothing tells when the old primary last served, so there is no honest excuse to give.
                throw new IllegalStateException("The cluster failed over by itself. Is the machine overloaded?");
            }
        } finally {
            scene.noteForAll(Kind.FAULT, scene.start);
            List<String> lines = scene.windows.stream().map(Window::toString).toList();
            Files.write(log, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    /** The primary of a random key, so that every fault hits something. */
    private RedisServer victimOf(Fault fault, Random random) {
        while (true) {
            RedisServer primary = cluster.primaryOf(
                    Key.ALL.get(random.nextInt(Key.ALL.size())).inRedis());
            Long elected = electedAt.get(primary);
            if (!fault.mayElect || elected == null || clock.before() - elected > ELECTION_GAP_MICROS) {
                return primary;
            }
            letRun(Duration.ofMillis(20));
        }
    }
}
