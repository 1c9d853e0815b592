package io.redjay.bench.sizing;

import io.redjay.CacheMetrics;
import io.redjay.bench.sizing.Clients.Tally;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;

/** Runs fleets on a cluster of its own, and measures them. */
final class Trial implements AutoCloseable {
    private static final Duration SETTLING = Duration.ofSeconds(2);
    /** A busy machine gets longer, until it has made so many reads for each key and client. */
    private static final int SETTLING_READS = 3;

    private static final Duration MEASURING = Duration.ofSeconds(1);
    private static final Duration PINGING = Duration.ofMillis(100);
    /** Redis allocates one at a command's first use, which would hide what the tracking table frees. */
    private static final String[] NO_HISTOGRAMS = {"--latency-tracking", "no"};
    /** So many hits tell a window's hit rate to within about 5%. */
    private static final int HITS_PER_WINDOW = 400;

    /** @param fleet with the rate and the round trip that the run had, which a forecast takes as given */
    record Result(Fleet fleet, Map<Figure, Double> measured) {}

    private final RedisCluster redis;
    private final Primaries primaries;
    private final Duration addedRoundTrip;

    Trial(Duration addedRoundTrip) {
        this.addedRoundTrip = addedRoundTrip;
        this.redis = addedRoundTrip.isZero()
                ? RedisCluster.start(Scenarios.SHARDS, 0, NO_HISTOGRAMS)
                : RedisCluster.startProxied(Scenarios.SHARDS, 0, NO_HISTOGRAMS);
        this.primaries = new Primaries(redis);
    }

    Result run(Fleet plan, long seed) {
        Map<Figure, Double> measured = new EnumMap<>(Figure.class);
        int count = plan.demand().clients();
        primaries.reset(plan.deployment().trackedKeys());
        Tally steady;
        // A delay from the start would leave no time to settle.
        delay(Duration.ZERO);
        try (Clients clients = new Clients(plan, redis.uri(), seed)) {
            clients.start();
            List<Tally> windows = settle(clients, SETTLING_READS * plan.demand().keys() * count);
            delay(addedRoundTrip);
            steady = measure(clients, count, measured);
            measured.put(Figure.WARM_UP, readsToWarmUp(windows, steady.hitRate()) / count);
        }
        measured.put(Figure.TRACKED_KEYS, (double) primaries.sum("tracking_total_keys"));
        measured.put(Figure.TRACKED_COPIES, (double) primaries.sum("tracking_total_items"));
        measured.put(Figure.TRACKING_MEMORY, (double) primaries.releaseTrackingBytes());
        double rate = (steady.reads() + steady.writes()) / steady.seconds() / count;
        return new Result(
                new Fleet(
                        plan.demand().at(rate),
                        plan.entries(),
                        plan.deployment().across(roundTrip()),
                        plan.nearBudget(),
                        plan.maxStaleness()),
                measured);
    }

    private static List<Tally> settle(Clients clients, long leastReads) {
        List<Tally> windows = new ArrayList<>();
        long reads = 0;
        for (Duration left = SETTLING; left.toMillis() > 0 || reads < leastReads; ) {
            Tally window = clients.run(Math.max(20, reads / 8), SETTLING.dividedBy(8));
            windows.add(window);
            reads += window.reads();
            left = left.minusNanos(window.nanos());
        }
        return windows;
    }

    /**
     * The middle of the first stretch of reads whose hit rate is nine tenths of the final one. NaN if the stretch is too
     * long beside what came before it to tell the time.
     */
    private static double readsToWarmUp(List<Tally> windows, double finalHitRate) {
        double before = 0;
        for (int first = 0;
                first < windows.size();
                before += windows.get(first++).reads()) {
            double reads = 0;
            double hits = 0;
            for (int i = first; i < windows.size() && hits < HITS_PER_WINDOW; i++) {
                reads += windows.get(i).reads();
                hits += windows.get(i).hits();
            }
            if (hits >= 0.9 * finalHitRate * reads) {
                return before < reads / 2 ? Double.NaN : before + reads / 2;
            }
        }
        return Double.NaN;
    }

    private Tally measure(Clients clients, int count, Map<Figure, Double> measured) {
        long invalidations = clients.sum(CacheMetrics::invalidations);
        long loads = clients.sum(CacheMetrics::loads);
        primaries.resetCounters();
        // A slow way to the servers leaves fewer requests to count.
        Tally tally = clients.run(Long.MAX_VALUE, MEASURING.multipliedBy(addedRoundTrip.isZero() ? 1 : 3));
        primaries.holdStill();
        Primaries.Counters counters = primaries.read();
        double seconds = tally.seconds();
        measured.put(Figure.HIT_RATE, 100 * tally.hitRate());
        measured.put(Figure.READ, (double) tally.readNanos() / tally.reads());
        measured.put(Figure.WRITE, (double) tally.writeNanos() / tally.writes());
        measured.put(Figure.COMMANDS, counters.of("total_commands_processed").getSum() / seconds);
        measured.put(Figure.BUSIEST, counters.of("total_commands_processed").getMax() / seconds);
        measured.put(Figure.SENT, counters.of("total_net_output_bytes").getSum() / seconds);
        measured.put(Figure.HEARTBEATS, counters.of("cmdstat_cluster|nodes").getAverage() / seconds);
        measured.put(Figure.INVALIDATED, (clients.sum(CacheMetrics::invalidations) - invalidations) / seconds);
        measured.put(Figure.LOADS, (clients.sum(CacheMetrics::loads) - loads) / seconds);
        measured.put(Figure.COPIES, (double) clients.sum(CacheMetrics::nearEntries) / count);
        measured.put(Figure.CONNECTIONS, (double) primaries.connectionsOfOthers() / count);
        measured.put(Figure.THREADS, (double) redjayThreads() / count);
        return tally;
    }

    private static long redjayThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("redjay-(io|timer|worker|loader|async|blocking).*"))
                .count();
    }

    private void delay(Duration roundTrip) {
        if (!addedRoundTrip.isZero()) {
            redis.servers().forEach(server -> redis.network().clientsOf(server).delay(roundTrip.dividedBy(2)));
        }
    }

    private Duration roundTrip() {
        RedisServer server = redis.servers().get(0);
        URI uri = addedRoundTrip.isZero()
                ? server.uri()
                : redis.network().clientsOf(server).uri();
        try (Jedis jedis = new Jedis(uri)) {
            long began = System.nanoTime();
            long pings = 0;
            for (; System.nanoTime() - began < PINGING.toNanos(); pings++) {
                jedis.ping();
            }
            return Duration.ofNanos((System.nanoTime() - began) / pings);
        }
    }

    @Override
    public void close() {
        primaries.close();
        redis.close();
    }
}
