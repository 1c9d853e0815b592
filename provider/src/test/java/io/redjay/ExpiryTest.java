package io.redjay;

import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.cache.Cache;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lives that entries get in Redis. */
class ExpiryTest {
    private static final long HOUR = 3_600_000;
    private static final long SLOW_MACHINE = 30_000;
    private static final javax.cache.expiry.Duration ONE_HOUR = javax.cache.expiry.Duration.ONE_HOUR;

    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisServer redis = Servers.single();

    @Test
    void entriesLastForEverUnlessToldOtherwise() {
        apps.cache(redis.uri()).put("k", "v");

        assertThat(apps.ttl(redis, "k")).isEqualTo(-1);
    }

    @Test
    void ttlCountsFromTheLastWriteOfAnyKind() {
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.ttl=1h");
        List<Runnable> writes = List.of(
                () -> cache.put("k", "v"),
                () -> cache.putAll(Map.of("k", "v", "other", "v")),
                () -> cache.replace("k", "v"),
                () -> cache.getAndPut("k", "v"));

        for (Runnable write : writes) {
            write.run();
            assertLife(HOUR);
            setLife(HOUR / 4);
        }
    }

    @Test
    void jitterSpreadsLives() {
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.ttl=1h", "defaults.ttl-jitter=1h");
        cache.putAll(numbered(50, "v"));

        List<Long> lives = numbered(50, "").keySet().stream()
                .map(key -> apps.ttl(redis, key))
                .sorted()
                .toList();

        assertThat(lives.get(0)).isBetween(HOUR - SLOW_MACHINE, HOUR + HOUR / 2);
        assertThat(lives.get(49)).isBetween(HOUR + HOUR / 2, 2 * HOUR);
    }

    @Test
    void aPolicyWinsOverTheSettings() {
        Cache<String, String> cache = apps.cache(
                redis.uri(),
                Apps.strings().setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(ONE_HOUR)),
                "defaults.ttl=1m");

        cache.put("k", "created");
        assertLife(HOUR);

        setLife(HOUR / 4);
        cache.put("k", "updated");
        assertLife(HOUR / 4);
    }

    @Test
    void aLifeTooLongToCountIsForEver() {
        javax.cache.expiry.Duration ages = new javax.cache.expiry.Duration(TimeUnit.DAYS, Long.MAX_VALUE);
        Cache<String, String> cache =
                apps.cache(redis.uri(), Apps.strings().setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(ages)));

        cache.put("k", "v");

        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(apps.ttl(redis, "k")).isEqualTo(-1);
    }

    @ParameterizedTest(name = "near cache {0}")
    @ValueSource(booleans = {true, false})
    void aReadLeavesBetweenOneAndOneAndAHalfIdlePeriods(boolean near) {
        RedjayCache<String, String> cache = apps.cache(
                redis.uri(),
                Apps.strings()
                        .setNearCacheEnabled(near)
                        .setExpiryPolicyFactory(AccessedExpiryPolicy.factoryOf(ONE_HOUR)));
        cache.put("k", "v");

        for (long life : new long[] {HOUR / 2, HOUR - 1, 2 * HOUR}) {
            setLife(life);
            cache.fence();
            assertThat(cache.containsKey("k")).isTrue();
            assertLife(life);

            assertThat(cache.get("k")).isEqualTo("v");
            assertThat(apps.ttl(redis, "k")).isBetween(HOUR, HOUR * 3 / 2);

            long scripts = Servers.scripts(redis);
            assertThat(cache.get("k")).isEqualTo("v");
            assertThat(Servers.scripts(redis)).isEqualTo(scripts);
        }
    }

    @Test
    void nearHitsKeepAnEntryAliveInRedisUntilTheyStop() {
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.idle=1s");
        cache.put("k", "v");

        await().pollInterval(Duration.ofMillis(10))
                .during(Duration.ofSeconds(3))
                .until(() -> cache.get("k") != null);

        await().until(() -> apps.ttl(redis, "k") == -2);
    }

    @Test
    void readsCannotCarryAnEntryPastItsTtl() {
        Cache<String, String> cache =
                apps.cache(redis.uri(), "defaults.ttl=1h", "defaults.idle=2h", "max-staleness=1m");
        cache.put("k", "v");
        setLife(HOUR / 4);

        assertThat(cache.get("k")).isEqualTo("v");
        assertLife(HOUR);

        long scripts = Servers.scripts(redis);
        for (int i = 0; i < 10; i++) {
            assertThat(cache.get("k")).isEqualTo("v");
        }
        assertThat(Servers.scripts(redis) - scripts).isLessThanOrEqualTo(1);
    }

    @Test
    void anEntryWhoseCeilingWasEvictedIsNotLengthened() {
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.ttl=2h", "defaults.idle=1h");
        cache.put("k", "v");
        setLife(HOUR / 4);
        String ceiling =
                Servers.keys(redis, apps.prefix() + "*#ceiling*").iterator().next();
        apps.plain(redis, "k", jedis -> jedis.del(ceiling));

        assertThat(cache.get("k")).isEqualTo("v");

        assertLife(HOUR / 4);
    }

    private void setLife(long millis) {
        apps.plain(redis, "k", jedis -> jedis.pexpire(apps.redisKey("k"), millis));
    }

    private void assertLife(long millis) {
        assertThat(apps.ttl(redis, "k")).isBetween(millis - SLOW_MACHINE, millis + 10);
    }
}
