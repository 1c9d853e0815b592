package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.Log;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.SlotMigration;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refresh-ahead and grace. Entries are aged by shortening their TTLs behind Redjay's back. */
class ReloadTest {
    private static final long MINUTE = 60_000;

    @RegisterExtension
    final Apps apps = new Apps();

    @RegisterExtension
    final Log log = new Log();

    private final RedisCluster redis = Servers.cluster();
    private final SystemOfRecord database = new SystemOfRecord();
    private final Gate loading = new Gate();

    @Test
    void oneManagerRefreshesWhileAllKeepHitting() {
        List<RedjayCache<String, String>> caches = List.of(refreshing(), refreshing(), refreshing());
        caches.get(0).put("k", "old");
        database.rows.put("k", "new");
        database.afterRead = key -> loading.pass();
        caches.forEach(cache -> assertThat(cache.get("k")).isEqualTo("old"));
        assertThat(database.loads).isEmpty();

        age(5 * MINUTE, caches);
        long scripts = Servers.scripts(redis);
        for (int i = 0; i < 3000; i++) {
            assertThat(caches.get(i % 3).get("k")).isEqualTo("old");
        }
        loading.awaitArrival();
        await().until(() -> Servers.scripts(redis) - scripts >= 3);
        assertThat(Servers.scripts(redis) - scripts).isLessThan(50);
        loading.open();

        caches.forEach(cache -> await().until(() -> "new".equals(cache.get("k"))));
        assertThat(database.loads).hasSize(1);
        assertThat(apps.ttl(redis, "k")).isGreaterThan(59 * MINUTE);
        assertThat(caches).allMatch(cache -> cache.metrics().misses() == 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"put of the same value", "remove", "clear"})
    void aRefreshNeverOverwritesWhatRacedWithIt(String race) {
        RedjayCache<String, String> cache = refreshing();
        cache.put("k", "A");
        database.rows.put("k", "B");
        database.afterRead = key -> loading.pass();
        age(5 * MINUTE, List.of(cache));
        cache.get("k");
        loading.awaitArrival();

        switch (race) {
            case "remove" -> cache.remove("k");
            case "clear" -> cache.clear();
            default -> cache.put("k", "A");
        }
        loading.open();

        RedjayCacheManager manager = cache.getCacheManager().unwrap(RedjayCacheManager.class);
        await().until(() ->
                cache.metrics().refreshes() == 1 && manager.metrics().asyncUsage() == 0);
        assertThat(iterate(cache)).doesNotContainValue("B");
    }

    @Test
    void aFailedRefreshIsTriedAgainAndOneThatFindsNothingRemovesTheEntry() {
        RedjayCache<String, String> cache = refreshing("defaults.near-cache.enabled=false");
        cache.put("k", "old");
        age(5 * MINUTE, List.of(cache));
        database.afterRead = key -> {
            database.afterRead = later -> {};
            throw new IllegalStateException("database down");
        };

        await().until(() -> cache.getAll(Set.of("k")).isEmpty());

        assertThat(cache.metrics().loadFailures()).isEqualTo(1);
        assertThat(log.about("A reload of cache")).hasSize(1);
    }

    @Test
    void anEntryInItsGracePeriodIsAbsentToAllButALoader() {
        RedjayCache<String, String> cache = gracious();
        Map<String, Predicate<Cache<String, String>>> seesItAsAbsent = Map.of(
                "get", any -> any.get("k") == null,
                "containsKey", any -> !any.containsKey("k"),
                "iterator", any -> iterate(any).isEmpty(),
                "putIfAbsent", any -> any.putIfAbsent("k", "new"),
                "replace", any -> !any.replace("k", "new") && !any.replace("k", "old", "new"),
                "getAndPut", any -> any.getAndPut("k", "new") == null,
                "remove", any -> !any.remove("k"),
                "invoke", any -> any.invoke("k", (entry, none) -> !entry.exists()),
                "lookup",
                        any -> {
                            cache.lookup("k").fill("new");
                            return "new".equals(any.get("k"));
                        });

        seesItAsAbsent.forEach((call, check) -> {
            expire(cache);
            assertThat(cache.remainingTtl("k")).isEmpty();
            assertThat(check.test(cache)).as(call).isTrue();
        });
    }

    @Test
    void aNearCopyEndsWithTheTtlAndTheValueStaysForTheGracePeriod() {
        RedjayCache<String, String> cache = gracious();
        cache.put("k", "old", Duration.ofMillis(300));

        await().until(() -> cache.get("k") == null);

        assertThat(apps.ttl(redis, "k")).isBetween(9 * MINUTE, 10 * MINUTE + 300);
        assertThat(cache.get("k", ReloadTest::fail)).isEqualTo("old");
    }

    @Test
    void theOldValueStandsInForAFailingLoaderUntilOneSucceeds() {
        RedjayCache<String, String> cache = gracious();
        RedjayCache<String, String> other = gracious();
        expire(cache);

        assertThat(cache.get("k", ReloadTest::fail)).isEqualTo("old");
        assertThat(other.async()
                        .get("k", key -> CompletableFuture.failedFuture(new IOException()))
                        .join())
                .isEqualTo("old");
        assertThat(cache.metrics().graceHits()).isEqualTo(1);

        await().until(() -> "new".equals(other.get("k", key -> "new")));
        assertThat(other.remainingTtl("k").orElseThrow()).isBetween(Duration.ofMinutes(59), Duration.ofHours(1));
    }

    @Test
    void whatStandsInIsWhatRedisHoldsWhenTheLoaderHasFailed() {
        RedjayCache<String, String> cache = gracious();
        expire(cache);
        assertThat(cache.get("k", key -> {
                    cache.put(key, "newer");
                    return fail(key);
                }))
                .isEqualTo("newer");

        expire(cache);
        assertThatThrownBy(() -> cache.get("k", key -> {
                    cache.remove(key);
                    return fail(key);
                }))
                .hasMessage("database down");
    }

    @Test
    void aRefreshThatHangsIsGivenUp() {
        RedjayCache<String, String> cache = refreshing("defaults.load-timeout=200ms");
        cache.put("k", "old");
        age(5 * MINUTE, List.of(cache));
        assertThat(cache.async().get("k", key -> new CompletableFuture<>()).join())
                .isEqualTo("old");

        await().until(() -> "new".equals(cache.get("k", key -> "new")));
    }

    @Test
    void aRemovedValueNeverStandsIn() {
        RedjayCache<String, String> cache = gracious();
        expire(cache);

        cache.remove("k");

        assertThatThrownBy(() -> cache.get("k", ReloadTest::fail)).hasMessage("database down");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void othersWaitForTheOneWhoReloadsAndShareItsOutcome(boolean succeeds) throws Exception {
        RedjayCache<String, String> cache = gracious();
        RedjayCache<String, String> other = gracious();
        expire(cache);
        Future<String> first = apps.start(() -> cache.get("k", key -> {
            loading.pass();
            return succeeds ? "new" : fail(key);
        }));
        loading.awaitArrival();
        long claims = Servers.calls(redis, "pexpiretime");
        Future<String> waiter = apps.start(() -> other.get("k", key -> "loaded twice"));
        await().until(() -> Servers.calls(redis, "pexpiretime") > claims);

        loading.open();

        assertThat(List.of(first.get(), waiter.get())).containsOnly(succeeds ? "new" : "old");
    }

    @Test
    void anExpiredValueIsKnownAsSuchWhileItsSlotMigrates() {
        RedjayCache<String, String> cache = gracious();
        expire(cache);
        SlotMigration migration = apps.beginMoving(redis, "k");
        try {
            migration.moveKeys();

            assertThat(cache.get("k")).isNull();
            assertThat(cache.get("k", ReloadTest::fail)).isEqualTo("old");
            assertThat(cache.get("k", key -> "new")).isEqualTo("new");
            assertThat(cache.get("k")).isEqualTo("new");
            assertThat(cache.remainingTtl("k").orElseThrow()).isBetween(Duration.ofMinutes(59), Duration.ofHours(1));
        } finally {
            migration.finish();
        }
    }

    @Test
    void listenersHearOfAnExpiryThatAWriteComesAfter() {
        RedjayCache<String, String> cache = gracious();
        Recorder recorder = Recorder.listenTo(cache, true);
        cache.put("k", "old", Duration.ofMillis(1));
        await().until(() -> !cache.containsKey("k"));

        cache.put("k", "new");

        recorder.awaitExactly("CREATED k old", "EXPIRED k old", "CREATED k new");
    }

    @Test
    void settingsThatCannotWorkTogetherAreRefused() {
        assertThatThrownBy(() -> refreshing("defaults.ttl=10m")).hasMessageContaining("not shorter than its ttl");
        assertThatThrownBy(() -> refreshing("defaults.idle=1m")).hasMessageContaining("work with ttl alone");
    }

    private RedjayCache<String, String> refreshing(String... settings) {
        return apps.cache(
                redis.uri(),
                database.readThrough().setRefreshAhead(Duration.ofMinutes(10)),
                Stream.concat(Stream.of("defaults.ttl=1h"), Stream.of(settings)).toArray(String[]::new));
    }

    private RedjayCache<String, String> gracious() {
        return apps.cache(redis.uri(), "defaults.ttl=1h", "defaults.grace=10m");
    }

    private void expire(RedjayCache<String, String> cache) {
        cache.put("k", "old");
        age(9 * MINUTE, List.of(cache));
    }

    private void age(long millisLeft, List<RedjayCache<String, String>> caches) {
        apps.plain(redis, "k", jedis -> jedis.pexpire(apps.redisKey("k"), millisLeft));
        caches.forEach(RedjayCache::fence);
    }

    private static String fail(String key) {
        throw new IllegalStateException("database down");
    }
}
