package io.redjay.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** All libraries under one fault at the same time. A {@link Scenario} breaks the servers and calls the steps here. */
final class Trial implements AutoCloseable {
    /** Enough for two minutes of gets. */
    private static final int KEYS = 12_000;

    private static final Duration SHORTEST_AFTERMATH = Duration.ofSeconds(3);
    private static final Duration LONGEST_AFTERMATH = Duration.ofSeconds(15);

    private final List<Witness> witnesses = new ArrayList<>();
    private final List<FaultProxy> proxies = new ArrayList<>();
    private final boolean cluster;
    private long struckAt;
    private long healthyAt;
    private boolean replacing;

    /** Fills the caches. In a cluster, every key is on the primary of {@link Library#TAG}. */
    Trial(RedisDeployment redis) {
        this.cluster = redis instanceof RedisCluster;
        List<String> keys = IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> "key" + i)
                .filter(onVictim(redis))
                .limit(KEYS)
                .toList();
        for (Library library : Library.values()) {
            witnesses.add(new Witness(library, redis.uri(), cluster, keys));
        }
    }

    private static Predicate<String> onVictim(RedisDeployment redis) {
        if (!(redis instanceof RedisCluster cluster)) {
            return key -> true;
        }
        Set<Integer> slots = new HashSet<>(cluster.slotsOf(cluster.primaryOf(Library.TAG)));
        return key ->
                slots.contains(RedisCluster.slotOf(Library.redjayKeyOf(key).getBytes(UTF_8)));
    }

    FaultProxy own(FaultProxy proxy) {
        proxies.add(proxy);
        return proxy;
    }

    /** Starts the applications while all is well. */
    void open(URI uri) {
        for (Witness witness : witnesses) {
            if (!witness.open(uri, cluster)) {
                throw new IllegalStateException(witness.library.label + " does not start before the fault");
            }
            witness.warmUp();
        }
    }

    void tryToOpen(URI uri) {
        witnesses.forEach(witness -> witness.open(uri, cluster));
    }

    /** The fault is in place, and the applications make their first calls. */
    void startCalling() {
        struckAt = System.nanoTime();
        witnesses.forEach(Witness::startCalling);
    }

    void replaceValue() {
        replacing = true;
        witnesses.forEach(Witness::startReplacing);
    }

    void hold(Duration time) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(time.toNanos());
    }

    void healthy() {
        healthyAt = System.nanoTime();
    }

    /** Watches until every library has recovered or the time is up, and returns a line of the table for each. */
    List<String> conclude(String fault) throws InterruptedException {
        hold(SHORTEST_AFTERMATH);
        while (System.nanoTime() - healthyAt < LONGEST_AFTERMATH.toNanos()
                && !testimonies().stream().allMatch(Testimony::hasRecovered)) {
            hold(Duration.ofMillis(500));
        }
        witnesses.forEach(Witness::stopCalling);
        List<String> lines = new ArrayList<>();
        testimonies().forEach(testimony -> lines.add(testimony.line(lines.isEmpty() ? fault : "")));
        return lines;
    }

    private List<Testimony> testimonies() {
        return witnesses.stream()
                .map(witness -> new Testimony(
                        witness.library.label,
                        witness.opening(),
                        witness.gets.sightings(),
                        witness.puts.sightings(),
                        witness.hits.sightings(),
                        new Testimony.Times(struckAt, healthyAt, replacing, witness.replacedAt(), System.nanoTime())))
                .toList();
    }

    @Override
    public void close() {
        witnesses.forEach(Witness::close);
        proxies.forEach(FaultProxy::close);
    }
}
