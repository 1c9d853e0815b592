package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Entries;
import io.redjay.harness.Log;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisSentinel;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

class SentinelTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final String THROW = "defaults.on-failure=throw";

    @RegisterExtension
    final Log log = new Log();

    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void aPlannedFailoverGivesNoErrorAndListenersAndTrackingResume() throws Exception {
        RedisSentinel redis = apps.own(RedisSentinel.start(1, 3));
        Cache<String, String> cache = apps.cache(redis.uri(), THROW);
        Recorder recorder = Recorder.listenTo(cache, false);
        Cache<String, String> busy = apps.manager(redis.uri(), THROW).createCache("busy", Apps.strings());
        Map<String, String> many = Entries.numbered(20, "v");
        AtomicBoolean stop = new AtomicBoolean();
        List<Future<?>> callers = Stream.<IntConsumer>of(
                        i -> busy.getAndPut("k", "v" + i),
                        i -> busy.get("k"),
                        i -> busy.putAll(many),
                        i -> busy.clear())
                .<Future<?>>map(call -> apps.start(() -> {
                    for (int i = 0; !stop.get(); i++) {
                        call.accept(i);
                    }
                }))
                .toList();

        RedisServer promoted = redis.failOver();

        soon().until(() -> {
            cache.put("probe", "v");
            return holds(promoted, "probe");
        });
        redis.awaitHealthy();
        stop.set(true);
        for (Future<?> caller : callers) {
            caller.get();
        }
        assertThat(cache.get("k")).isNull();
        apps.cache(redis.uri()).put("k", "new");
        await().until(() -> recorder.heard.contains("CREATED k new"));
        await().until(() -> isNearHit(cache, promoted, "new"));
        assertThat(log.about("is unavailable")).isEmpty();
    }

    @Test
    void aWriteInFlightAtAFailoverStillGetsItsAnswer() throws Exception {
        RedisSentinel redis = apps.own(RedisSentinel.start(1, 1));
        RedisServer old = redis.primary();
        FaultProxy network = apps.own(FaultProxy.to(old));
        Cache<String, String> cache =
                apps.cache(redis.uri(), "timeout=1m", "address-map=" + old + "=127.0.0.1:" + network.port());
        cache.putIfAbsent("opens the connections", "v");
        network.holdReplies();
        Future<Boolean> write = apps.start(() -> cache.putIfAbsent("k", "v"));
        await().until(() -> holds(old, "k"));

        try (Jedis promoted = redis.failOver().connect()) {
            soon().until(() -> promoted.clientList().contains("name=redjay"));
        }
        network.resume();

        assertThat(write.get()).isTrue();
    }

    @Test
    void aKilledPrimaryIsReplacedWithinASecondOfTheSentinelsWord() {
        RedisSentinel redis = apps.own(RedisSentinel.start(1, 1));
        Cache<String, String> cache = apps.cache(redis.uri());
        RedisServer old = redis.primary();

        old.kill();
        RedisServer promoted = redis.awaitSuccessorOf(old);

        soon().ignoreExceptions().until(() -> cache.putIfAbsent("k", "v"));
        assertThat(holds(promoted, "k")).isTrue();
        await().untilAsserted(() -> assertThat(log.about("Redis at " + old))
                .satisfiesExactly(
                        start -> assertThat(start).contains("WARN", "is unavailable"),
                        end -> assertThat(end).contains("INFO", "no longer needed")));
    }

    @Test
    void aReadThatWaitsForAFrozenPrimaryIsAnsweredByItsSuccessor() throws Exception {
        RedisSentinel redis = apps.own(RedisSentinel.start(1, 1));
        Cache<String, String> cache = apps.cache(redis.uri(), THROW, "timeout=1m", "defaults.near-cache.enabled=false");
        cache.put("k", "v");
        await().until(() -> redis.servers().stream().allMatch(server -> holds(server, "k")));
        RedisServer old = redis.primary();

        old.freeze();
        Future<String> read = apps.start(() -> cache.get("k"));
        redis.awaitSuccessorOf(old);

        assertThat(read.get(1, TimeUnit.SECONDS)).isEqualTo("v");
    }

    @Test
    void copiesFromAReplacedPrimaryEndInTimeThoughItStillAnswersAsOne() {
        RedisSentinel redis = apps.own(RedisSentinel.start(1, 1));
        RedisServer old = redis.primary();
        Cache<String, String> reader = apps.cache(redis.uri(), "max-staleness=500ms");
        reader.put("k", "old");
        await().until(() -> isNearHit(reader, old, "old"));
        keepFromBeingDemoted(old);

        redis.failOver();
        long replacedBy = System.nanoTime();
        apps.plain(redis, "k", jedis -> jedis.del(apps.redisKey("k")));

        for (long began = replacedBy; "old".equals(reader.get("k")); began = System.nanoTime()) {
            assertThat(Duration.ofNanos(began - replacedBy)).isLessThan(Duration.ofMillis(500));
        }
        try (Jedis jedis = old.connect()) {
            assertThat(jedis.info("replication")).contains("role:master");
        }
    }

    @Test
    void aSentinelThatMissedTheFailoverIsNotBelievedEvenWhenItIsTheLastOne() {
        RedisSentinel redis = apps.own(RedisSentinel.start(1, 1));
        RedisSentinel outdated = apps.own(RedisSentinel.start(0, 1));
        RedisServer informed = redis.sentinels().get(0);
        RedisServer ignorant = outdated.sentinels().get(0);
        RedisServer promoted = redis.failOver();
        Cache<String, String> cache = apps.cache(URI.create("redis-sentinel://" + ignorant + "," + informed + "#main"));

        cache.put("first", "v");
        informed.kill();
        await().until(() -> !log.about("Sentinel at " + informed).isEmpty());
        long asked = Servers.stat(ignorant, "total_commands_processed");
        await().until(() -> Servers.stat(ignorant, "total_commands_processed") > asked + 12);
        cache.put("second", "v");

        assertThat(Servers.keys(promoted, "*")).contains(apps.redisKey("first"), apps.redisKey("second"));
        assertThat(Servers.keys(outdated, "*")).isEmpty();
    }

    @Test
    void oneSentinelIsEnoughToStartAndNoneIsNeededToGoOn() {
        RedisSentinel redis = apps.own(RedisSentinel.start(0, 3));
        RedisServer primary = redis.primary();
        redis.sentinels().get(0).freeze();
        redis.sentinels().get(1).kill();
        Cache<String, String> cache = apps.cache(redis.uri(), THROW, "timeout=1s", "max-staleness=500ms");
        cache.put("k", "v");

        redis.sentinels().get(2).freeze();

        await().until(() -> {
            assertThat(cache.get("k")).isEqualTo("v");
            return log.about("Sentinel at").size() == 3;
        });
        cache.put("k", "w");
        await().until(() -> isNearHit(cache, primary, "w"));
    }

    @Test
    void startsWithoutSentinelsAndCachesOnceOneAppears() {
        RedisSentinel redis = apps.own(RedisSentinel.start(0, 1));
        RedisServer sentinel = redis.sentinels().get(0);
        sentinel.kill();
        Cache<String, String> cache = apps.cache(redis.uri());
        assertThat(cache.get("k")).isNull();
        assertThatThrownBy(() -> cache.put("k", "v")).hasMessageContaining("Sentinel at " + sentinel);

        sentinel.restart();

        soon().ignoreExceptions().until(() -> cache.putIfAbsent("k", "v"));
    }

    @Test
    void aReplicaThatTheSentinelsTakeForThePrimaryIsNotUsed() {
        RedisSentinel redis = apps.own(RedisSentinel.start(0, 1));
        RedisServer elsewhere = apps.own(RedisServer.start());
        elsewhere.kill();
        apps.cache(redis.uri()).put("k", "old");
        apps.plain(redis, "k", jedis -> jedis.replicaof(elsewhere.host(), elsewhere.port()));

        Cache<String, String> cache = apps.cache(redis.uri(), "timeout=500ms");

        assertThat(cache.get("k")).isNull();
        assertThatThrownBy(() -> cache.put("k", "v")).hasMessageContaining("is a replica");
    }

    @Test
    void sentinelsHaveCredentialsOfTheirOwnAndEachMistakeIsNamed() {
        RedisSentinel redis = apps.own(RedisSentinel.start(
                0, 1, List.of("--requirepass", "data-secret"), List.of("--requirepass", "watch-secret")));
        String sentinel = redis.sentinels().get(0).toString();
        String watch = "sentinel.password=watch-secret";
        URI uri = URI.create("redis-sentinel://:data-secret@" + sentinel + "/3#main");

        Cache<String, String> cache = apps.cache(uri, watch);
        cache.put("k", "v");

        assertThat(apps.<Boolean>plain(redis, "k", jedis -> {
                    jedis.select(3);
                    return jedis.exists(apps.redisKey("k"));
                }))
                .isTrue();
        assertThat(cache.getCacheManager().getURI()).hasToString("redis-sentinel://" + sentinel + "/3#main");
        assertRefused("redjay.sentinel.password", uri);
        assertRefused("redjay.sentinel.password", uri, "sentinel.password=wrong-secret");
        assertRefused("redjay.password", redis.uri(), watch, "password=wrong-secret");
        assertRefused("name after #", URI.create("redis-sentinel://" + sentinel + "#other"), watch);
        assertRefused("is a Sentinel", URI.create("redis://" + sentinel), "password=watch-secret");
        assertRefused("is not a Sentinel", URI.create("redis-sentinel://" + Servers.single() + "#main"));
        assertThat(log.text()).doesNotContain("secret");
    }

    private void assertRefused(String reason, URI uri, String... settings) {
        assertThatThrownBy(() -> apps.manager(uri, settings))
                .isExactlyInstanceOf(CacheException.class)
                .hasMessageContaining(reason)
                .satisfies(e -> assertThat(getStackTrace(e)).doesNotContain("-secret"));
    }

    private static void keepFromBeingDemoted(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            jedis.aclSetUser("default", "-slaveof", "-replicaof");
        }
    }

    private boolean holds(RedisServer server, String key) {
        return apps.plain(server, key, jedis -> jedis.exists(apps.redisKey(key)));
    }

    private static boolean isNearHit(Cache<String, String> cache, RedisServer primary, String value) {
        long reads = Servers.reads(primary);
        return value.equals(cache.get("k")) && Servers.reads(primary) == reads;
    }

    private static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(10)).atMost(SECOND);
    }
}
