package io.redjay.tck.fleet;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.RedjayConfiguration;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class IdleHotKeyTest extends TwoJvms {
    private static final Duration IDLE = Duration.ofSeconds(2);
    private static final int LEAST_READS = 20_000;
    /** Leaves out the heartbeats, whose number depends on time alone, and this test's own questions. */
    private static final Pattern CALLS = Pattern.compile("cmdstat_(?!ping|cluster|info)[^:]+:calls=(\\d+)");

    @Test
    void staysAliveWhileNearlyAllReadsStayLocal(RedisCluster cluster) throws Exception {
        inBoth(member -> member.manager.createCache("hot", new RedjayConfiguration<>().setIdle(IDLE)));
        long before = commands(cluster);
        inBoth(member -> member.cache("hot").put(0, "alive"));

        List<Integer> reads = askBoth(member -> keepReading(member.cache("hot")));

        assertThat(commands(cluster) - before).isPositive().isLessThan((reads.get(0) + reads.get(1)) / 100);
        // Only the reads kept it alive, and containsKey is no access.
        inBoth(member ->
                await().atMost(30, SECONDS).until(() -> !member.cache("hot").containsKey(0)));
    }

    private static int keepReading(Cache<Integer, String> cache) {
        // An entry that nobody refreshes is gone after one and a half idle periods.
        long end = System.nanoTime() + 2 * IDLE.toNanos();
        int reads = 0;
        while (reads < LEAST_READS || System.nanoTime() - end < 0) {
            assertThat(cache.get(0)).isEqualTo("alive");
            reads++;
            // At full speed, the hits would drown out any number of needless refreshes.
            LockSupport.parkNanos(100_000);
        }
        return reads;
    }

    private static long commands(RedisCluster cluster) {
        long calls = 0;
        for (RedisServer server : cluster.servers()) {
            try (Jedis jedis = server.connect()) {
                calls += CALLS.matcher(jedis.info("commandstats"))
                        .results()
                        .mapToLong(match -> Long.parseLong(match.group(1)))
                        .sum();
            }
        }
        return calls;
    }
}
