package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import io.redjay.testkit.SlotMigration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fills after a miss, between two managers. */
class LookupTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisCluster redis = Servers.cluster();

    @ParameterizedTest
    @MethodSource("io.redjay.LoadingTest#interferences")
    void noFillOverwritesWhatCameAfterItsLookup(Consumer<Cache<String, String>> interference) {
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        Cache<String, String> other = apps.cache(redis.uri());
        Lookup<String> first = cache.lookup("k");
        Lookup<String> second = cache.lookup("k");

        interference.accept(other);
        Map<String, String> expected = iterate(other);
        Lookup<String> later = cache.lookup("k");
        first.fill("old");
        second.fill("old");

        assertThat(iterate(other)).isEqualTo(expected);
        later.fill("new");
        assertThat(iterate(other)).isEqualTo(expected.isEmpty() ? Map.of("k", "new") : expected);
    }

    @Test
    void aMissAndItsFillTakeTwoRoundTripsAndLeaveANearHit() {
        RedisServer server = apps.own(RedisServer.start());
        RedjayCache<String, String> cache = apps.cache(server.uri());
        cache.lookup("warm-up").fill("v");

        long before = Servers.stat(server, "total_reads_processed");
        for (boolean warm : List.of(false, true)) {
            numbered(200, "v").forEach((key, value) -> {
                try (Lookup<String> lookup = cache.lookup(key)) {
                    assertThat(lookup.value()).isEqualTo(warm ? value : null);
                    lookup.fill(warm ? "unwanted" : value);
                }
            });
        }

        // Heartbeats and this test's own questions add a few.
        assertThat(Servers.stat(server, "total_reads_processed") - before).isBetween(400L, 500L);
        assertThat(iterate(cache)).containsAllEntriesOf(numbered(200, "v"));
    }

    @Test
    void aLookupThatIsNeverClosedHoldsUpNobodyAndEndsByItself() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "defaults.load-timeout=1h");
        List.of("filled", "loaded", "processed").forEach(apps.cache(redis.uri())::lookup);
        assertThat(apps.ttl(redis, "filled")).isBetween(1L, 600_000L);

        cache.lookup("filled").fill("v");
        cache.get("loaded", key -> "v");
        cache.invoke("processed", (entry, none) -> {
            entry.setValue("v");
            return null;
        });

        assertThat(iterate(cache)).containsOnlyKeys("filled", "loaded", "processed");
    }

    @Test
    void aLookupDoesNotWaitForALoadAndLeavesItsLeaseAlone() throws Exception {
        SystemOfRecord database = new SystemOfRecord();
        Gate loading = new Gate();
        RedjayCache<String, String> cache = apps.cache(redis.uri(), database.readThrough());
        Future<String> load = database.startSlowLoad(apps, cache, loading);

        try (Lookup<String> lookup = cache.lookup("k")) {
            assertThat(lookup.value()).isNull();
        }

        loading.open();
        load.get();
        assertThat(iterate(cache)).isEqualTo(database.rows);
    }

    @Test
    void closingRemovesTheLeaseAndTheRightToFill() {
        Lookup<String> lookup = apps.cache(redis.uri()).lookup("k");

        lookup.close();
        lookup.fill("late");

        assertThat(apps.ttl(redis, "k")).isEqualTo(-2);
    }

    @Test
    void aFillReplacesWhatIsUnreadableOrKnownToBeAbsent() {
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        apps.plain(redis, "foreign", jedis -> jedis.set(apps.redisKey("foreign"), "\u0007"));
        apps.plain(redis, "list", jedis -> jedis.rpush(apps.redisKey("list"), "item"));
        cache.get("found nothing", key -> null);
        cache.get("absent nearby");
        List<String> keys = List.of("foreign", "list", "found nothing", "absent nearby");

        keys.forEach(key -> cache.lookup(key).fill("v"));

        assertThat(iterate(cache)).containsOnlyKeys(keys);
    }

    @Test
    void aFillGoesToNoWriterAndWorksWhileItsSlotMigrates() {
        SystemOfRecord database = new SystemOfRecord();
        RedjayCache<String, String> cache = apps.cache(redis.uri(), database.writeThrough());
        SlotMigration migration = apps.beginMoving(redis, "k");
        try {
            cache.lookup("k").fill("v");
        } finally {
            migration.finish();
        }

        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(database.writes).isEmpty();
    }

    @Test
    void inAnOutageAFillIsSkippedAndALoaderRuns() {
        RedisServer server = apps.own(RedisServer.start());
        RedjayCache<String, String> cache = apps.cache(server.uri());
        RedjayCache<String, String> strict = apps.cache(server.uri(), "defaults.on-failure=throw");
        Lookup<String> before = strict.lookup("before");
        server.kill();

        before.fill("v");
        Lookup<String> during = cache.lookup("during");
        assertThat(during.value()).isNull();
        assertThat(cache.get("loaded", key -> "v")).isEqualTo("v");
        assertThatThrownBy(() -> strict.lookup("during")).isInstanceOf(CacheException.class);

        server.restart();
        await().ignoreExceptions().until(() -> !cache.remove("other"));
        during.fill("v");
        assertThat(iterate(cache)).isEmpty();
    }

    @Test
    void anAsynchronousFillDoesNotWaitForRedisAndTheNextLookupSeesIt() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        AsyncCache<String, String> cache = apps.cache(network.uri(), "timeout=1h", "defaults.near-cache.enabled=false")
                .async();
        Lookup<String> lookup = cache.lookup("k").join();
        network.silence();

        lookup.fill("v");
        CompletableFuture<Lookup<String>> next = cache.lookup("k");
        network.resume();

        assertThat(next.join().value()).isEqualTo("v");
    }

    @Test
    void aKeyThatIsChangedAfterTheLookupIsStillFilledAsItWas() {
        RedjayCache<List<Integer>, String> cache = apps.cache(redis.uri(), new RedjayConfiguration<>());
        List<Integer> key = new ArrayList<>(List.of(1));
        Lookup<String> lookup = cache.lookup(key);

        key.set(0, 2);
        lookup.fill("v");

        assertThat(cache.get(List.of(2))).isNull();
        assertThat(cache.get(List.of(1))).isEqualTo("v");
    }
}
