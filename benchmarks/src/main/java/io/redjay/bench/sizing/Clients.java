package io.redjay.bench.sizing;

import io.redjay.CacheMetrics;
import io.redjay.RedjayCache;
import io.redjay.RedjayCachingProvider;
import io.redjay.RedjayConfiguration;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import javax.cache.CacheManager;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;

/**
 * A fleet's real managers, each with its own connections and near cache. One thread makes all their requests, each for a
 * client drawn at random, so that they keep the same pace on any number of cores and no request waits for another.
 */
final class Clients implements AutoCloseable {
    private static final String CACHE = "products";

    /** What some requests came to. */
    record Tally(long reads, long readNanos, long writes, long writeNanos, long hits, long nanos) {
        double hitRate() {
            return (double) hits / reads;
        }

        double seconds() {
            return nanos / 1e9;
        }
    }

    private final Fleet fleet;
    private final URI uri;
    private final List<CacheManager> managers = new ArrayList<>();
    private final List<RedjayCache<String, String>> caches = new ArrayList<>();
    private final List<String> keys;
    private final String value;
    private final RandomGenerator random;
    private final ZipfDistribution ranks;

    Clients(Fleet fleet, URI uri, long seed) {
        this.fleet = fleet;
        this.uri = uri;
        // In no order, since a full tracking table drops keys by their names.
        this.keys = new SplittableRandom(seed)
                .longs(fleet.demand().keys(), 1_000_000_000_000_000L, 10_000_000_000_000_000L)
                .mapToObj(Long::toString)
                .toList();
        this.value = "v".repeat((int) fleet.entries().valueBytes());
        this.random = new Well19937c(seed);
        // The library takes no exponent of 0.
        this.ranks = new ZipfDistribution(
                random, keys.size(), Math.max(1e-9, fleet.demand().skew()));
    }

    /** Stores every entry, and starts the clients with empty near caches. */
    void start() {
        RedjayCache<String, String> filler = connect();
        filler.putAll(keys.stream().collect(Collectors.toMap(key -> key, key -> value)));
        filler.getCacheManager().close();
        while (caches.size() < fleet.demand().clients()) {
            caches.add(connect());
        }
    }

    private RedjayCache<String, String> connect() {
        Properties settings = new Properties();
        settings.setProperty("redjay.use-system-settings", "false");
        settings.setProperty("redjay.near-cache-memory", Long.toString(fleet.nearBudget()));
        settings.setProperty("redjay.max-staleness", fleet.maxStaleness().toString());
        CacheManager manager = new RedjayCachingProvider().getCacheManager(uri, null, settings);
        managers.add(manager);
        return (RedjayCache<String, String>) manager.createCache(
                CACHE,
                new RedjayConfiguration<String, String>()
                        .setTypes(String.class, String.class)
                        .setCompression(false)
                        .setTtl(fleet.demand().ttl()));
    }

    /** Makes requests, one after the other, until either limit is reached. */
    Tally run(long mostReads, Duration longest) {
        long hitsBefore = sum(CacheMetrics::nearHits);
        long reads = 0;
        long readNanos = 0;
        long writes = 0;
        long writeNanos = 0;
        long began = System.nanoTime();
        long now = began;
        while (reads < mostReads && now - began < longest.toNanos()) {
            RedjayCache<String, String> cache = caches.get(random.nextInt(caches.size()));
            String key = keys.get(ranks.sample() - 1);
            boolean write = random.nextDouble() < fleet.demand().writeShare();
            long start = System.nanoTime();
            if (write) {
                cache.put(key, value);
                now = System.nanoTime();
                writes++;
                writeNanos += now - start;
            } else {
                String found = fleet.demand().ttl() == null ? cache.get(key) : cache.get(key, expired -> value);
                now = System.nanoTime();
                reads++;
                readNanos += now - start;
                if (found == null || found.length() != value.length()) {
                    throw new IllegalStateException("The cache has lost or changed the entry of " + key);
                }
            }
        }
        return new Tally(reads, readNanos, writes, writeNanos, sum(CacheMetrics::nearHits) - hitsBefore, now - began);
    }

    long sum(ToLongFunction<CacheMetrics> metric) {
        return caches.stream().map(RedjayCache::metrics).mapToLong(metric).sum();
    }

    @Override
    public void close() {
        managers.forEach(CacheManager::close);
    }
}
