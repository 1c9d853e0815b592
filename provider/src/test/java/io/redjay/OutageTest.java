package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Entries;
import io.redjay.harness.Log;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClusterFailoverOption;

/** How soon an outage ends, and what the log says of it. */
class OutageTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final String PATIENT = "timeout=30s";
    private static final String THROW = "defaults.on-failure=throw";
    private static final String NO_NEAR_CACHE = "defaults.near-cache.enabled=false";

    @RegisterExtension
    final Log log = new Log();

    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void anOutageLogsOneLineWhenItStartsAndOneWhenItEnds() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "timeout=300ms", NO_NEAR_CACHE);
        cache.put("k", "v");

        redis.freeze();
        assertThat(cache.get("k")).isNull();
        await().until(() -> !log.about(redis).isEmpty());
        redis.kill();
        for (int i = 0; i < 1000; i++) {
            assertThat(cache.get("k")).isNull();
        }
        redis.restart();
        await().atMost(SECOND).ignoreExceptions().until(() -> cache.putIfAbsent("k", "v"));

        assertOneOutage(redis, "answers again");
    }

    @Test
    void silentSeedsDoNotHoldUpTheStart() {
        StringBuilder seeds = new StringBuilder("redis://");
        for (int i = 0; i < 3; i++) {
            FaultProxy silent = apps.own(FaultProxy.to(Servers.single()));
            silent.silence();
            seeds.append("127.0.0.1:").append(silent.port()).append(',');
        }
        URI uri = URI.create(seeds.toString() + Servers.cluster().primaries().get(0));
        apps.cache(Servers.cluster().uri()).put("k", "v");
        long began = System.nanoTime();

        Cache<String, String> cache = apps.cache(uri, PATIENT);

        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isLessThan(SECOND);
    }

    @Test
    void aReadThatWaitsForAFrozenPrimaryIsAnsweredByItsSuccessor() throws Exception {
        RedisCluster redis = apps.own(RedisCluster.start(2));
        Cache<String, String> cache = apps.cache(redis.uri(), PATIENT, THROW, NO_NEAR_CACHE);
        RedisServer old = redis.primaryOf(apps.redisKey("k"));
        RedisServer heir = redis.addReplica(old);
        cache.put("k", "v");
        await().until(() -> !Servers.keys(heir, "*").isEmpty());

        // Whoever is asked about the topology first is likely to be frozen too.
        redis.primaries().forEach(RedisServer::freeze);
        Future<String> read = apps.start(() -> cache.get("k"));
        takeOver(heir);

        assertThat(read.get(1, TimeUnit.SECONDS)).isEqualTo("v");
    }

    @Test
    void anIdleClientLearnsOfAFailoverAndClosesTheOutageInItsLog() {
        RedisCluster redis = apps.own(RedisCluster.start(2));
        RedisServer seed = redis.primaryOf(apps.redisKey("k"));
        RedisServer heir = redis.addReplica(seed);
        Cache<String, String> cache = apps.cache(seed.uri(), THROW, NO_NEAR_CACHE);
        cache.put("k", "v");
        AtomicLong questions = new AtomicLong();
        await().during(Duration.ofMillis(300)).until(() -> {
            long asked = Servers.calls(redis, "cluster|slots");
            return questions.getAndSet(asked) == asked;
        });

        seed.kill();
        await().atMost(SECOND).until(() -> !log.about(seed).isEmpty());
        takeOver(heir);

        await().atMost(SECOND).until(() -> log.about(seed).size() > 1);
        cache.putAll(Entries.numbered(50, "v"));
        assertOneOutage(seed, "no longer needed");
    }

    private static void takeOver(RedisServer replica) {
        try (Jedis jedis = replica.connect()) {
            jedis.clusterFailover(ClusterFailoverOption.TAKEOVER);
        }
    }

    private void assertOneOutage(RedisServer server, String ending) {
        assertThat(log.about(server))
                .satisfiesExactly(
                        start -> assertThat(start).contains("WARN", "is unavailable"),
                        end -> assertThat(end).contains("INFO", ending));
    }
}
