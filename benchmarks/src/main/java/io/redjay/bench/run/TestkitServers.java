package io.redjay.bench.run;

import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import redis.clients.jedis.Jedis;

/** Servers that are started for the run, on loopback, and behind proxies if the round trip is to be longer. */
final class TestkitServers implements Servers, AutoCloseable {
    private static final int PRIMARIES = 3;

    /** Redis counts the queue's own bookkeeping, and a ping may be waiting. */
    private static final long IDLE_LINK_BYTES = 8192;

    private static final Duration LONGEST_BACKLOG = Duration.ofMinutes(1);
    private static final int PINGS = 300;

    private final RedisDeployment redis;
    private final List<FaultProxy> proxies;
    private final List<Jedis> primaries;
    private final String description;

    TestkitServers(boolean cluster, Duration addedRoundTrip) {
        if (addedRoundTrip.isZero()) {
            redis = cluster ? RedisCluster.start(PRIMARIES) : RedisServer.start();
            proxies = List.of();
        } else if (cluster) {
            RedisCluster proxied = RedisCluster.startProxied(PRIMARIES, 0);
            redis = proxied;
            proxies = proxied.primaries().stream()
                    .map(proxied.network()::clientsOf)
                    .toList();
        } else {
            RedisServer server = RedisServer.start();
            redis = server;
            proxies = List.of(FaultProxy.to(server));
        }
        proxies.forEach(proxy -> proxy.delay(addedRoundTrip.dividedBy(2)));
        primaries = redis.primaries().stream().map(RedisServer::connect).toList();
        description = "%s, %s on loopback, sharing those cores%s"
                .formatted(
                        ServerInfo.product(primaries.get(0)),
                        cluster ? PRIMARIES + " primaries" : "one server",
                        proxies.isEmpty() ? "" : ", behind a proxy that makes a PING take " + roundTrip());
    }

    private String roundTrip() {
        try (Jedis jedis = new Jedis(proxies.get(0).uri())) {
            double[] millis = DoubleStream.generate(() -> {
                        long start = System.nanoTime();
                        jedis.ping();
                        return (System.nanoTime() - start) / 1e6;
                    })
                    .limit(PINGS)
                    .toArray();
            return String.format(Locale.ROOT, "%.2f ms", StatUtils.percentile(millis, 50));
        }
    }

    /** A proxied cluster gives its proxies' addresses itself. */
    @Override
    public URI uri() {
        return proxies.size() == 1 ? proxies.get(0).uri() : redis.uri();
    }

    /** A contender that publishes faster than the cluster passes on would leave that work to the next one's turn. */
    @Override
    public void awaitQuiet() {
        long deadline = System.nanoTime() + LONGEST_BACKLOG.toNanos();
        while (redis instanceof RedisCluster && primaries.stream().anyMatch(TestkitServers::hasBacklog)) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("The cluster's bus is still busy after " + LONGEST_BACKLOG);
            }
            LockSupport.parkNanos(5_000_000);
        }
    }

    private static boolean hasBacklog(Jedis primary) {
        return primary.clusterLinks().stream()
                .anyMatch(link -> link.get("send-buffer-used") instanceof Long bytes && bytes > IDLE_LINK_BYTES);
    }

    @Override
    public Optional<Duration> cpuTime() {
        return ServerInfo.cpuTime(primaries);
    }

    @Override
    public void cleanUp() {
        for (Jedis primary : primaries) {
            // Millions of keys take longer than the usual time-out.
            primary.getConnection().setSoTimeout((int) LONGEST_BACKLOG.toMillis());
            primary.flushAll();
        }
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public void close() {
        primaries.forEach(Jedis::close);
        proxies.forEach(FaultProxy::close);
        redis.close();
    }
}
