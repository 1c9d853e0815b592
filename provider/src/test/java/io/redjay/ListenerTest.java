package io.redjay;

import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.internal.store.EventStore;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryListenerException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

/** Listeners beside other managers, slow listeners, and lost connections. */
class ListenerTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @OnClusterAndSingleServer
    void writesPayForListenersOnlyWhileThereAreAny(RedisDeployment redis) {
        RedjayCache<String, String> writer = apps.cache(redis.uri());
        Cache<String, String> listening = apps.cache(redis.uri());
        assertPutIsPlain(redis, writer);

        Recorder events = Recorder.listenTo(listening, false);
        writer.fence();
        writer.put("k", "heard");
        events.awaitExactly("UPDATED k plain>heard");

        listening.deregisterCacheEntryListener(events.configuration);
        writer.fence();
        assertPutIsPlain(redis, writer);
    }

    @Test
    void oneListenersLeavingDoesNotSilenceAnother() {
        URI uri = Servers.cluster().uri();
        Recorder staying = Recorder.listenTo(apps.cache(uri), false);
        Cache<String, String> leaving = apps.cache(uri);
        Recorder.listenTo(leaving, false);

        leaving.close();
        apps.cache(uri).put("k", "v");

        staying.awaitExactly("CREATED k v");
    }

    @Test
    void eachManagerHearsOneKeysEventsInTheSameOrder() throws Exception {
        List<RedjayCache<String, String>> caches = List.of(
                apps.cache(Servers.cluster().uri()),
                apps.cache(Servers.cluster().uri()));
        Recorder first = Recorder.listenTo(caches.get(0), true);
        Recorder second = Recorder.listenTo(caches.get(1), true);
        caches.get(0).fence();

        apps.inParallel(4, thread -> {
            for (int i = 0; i < 250; i++) {
                caches.get(thread % 2).put("k", thread + "/" + i);
            }
        });

        await().until(() -> first.heard.size() == 1000 && second.heard.size() == 1000);
        assertThat(first.heard).containsExactlyElementsOf(second.heard);
    }

    @Test
    void aSynchronousListenersFailureReachesTheCallerAndUndoesNothing() {
        Cache<String, String> cache = apps.cache(Servers.single().uri());
        Recorder.listenTo(cache, true).afterEach = key -> {
            throw new IllegalStateException("refused");
        };

        assertThatThrownBy(() -> cache.put("k", "v"))
                .isInstanceOf(CacheEntryListenerException.class)
                .hasRootCauseMessage("refused");
        assertThat(cache.get("k")).isEqualTo("v");
    }

    @Test
    void aCallerDoesNotWaitForEverForASynchronousListener() {
        Cache<String, String> cache = apps.cache(Servers.single().uri(), "defaults.load-timeout=300ms");
        Gate stuck = new Gate();
        Recorder.listenTo(cache, true).afterEach = key -> stuck.pass();

        assertThatThrownBy(() -> cache.put("k", "v"))
                .isInstanceOf(CacheEntryListenerException.class)
                .hasMessageContaining("The change was made");
        stuck.open();
    }

    @Test
    void aBulkCallWaitsForASynchronousListenerThatMakesProgress() {
        Cache<String, String> cache = apps.cache(Servers.single().uri(), "defaults.load-timeout=1s");
        Recorder events = Recorder.listenTo(cache, true);
        events.afterEach = key -> LockSupport.parkNanos(Duration.ofMillis(20).toNanos());

        cache.putAll(numbered(100, "v"));

        assertThat(events.heard).hasSize(100);
    }

    @Test
    void aSubscriptionMovesOnWhenItsNodeLosesTheCluster() {
        RedisCluster redis = apps.own(RedisCluster.start(3));
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        Recorder.listenTo(cache, false);
        RedisServer subscribed = redis.primaryOfSlot(0);
        long moving = Servers.stat(subscribed, "pubsub_channels");
        RedisServer other = redis.primaryOfSlot(8000);
        RedisServer last = redis.primaryOfSlot(16_000);
        LongSupplier elsewhere = () -> Servers.stat(other, "pubsub_channels") + Servers.stat(last, "pubsub_channels");
        long staying = elsewhere.getAsLong();
        assertThat(moving).isPositive();

        try (Jedis jedis = subscribed.connect()) {
            // With a slot that nobody serves, this node alone takes its cluster for lost.
            jedis.clusterDelSlots(0);
        }

        await().until(() -> elsewhere.getAsLong() == staying + moving);
        assertThat(cache.metrics().eventGaps()).isPositive();
    }

    @Test
    void aSubscriptionThatMovesDoesNotHearAgainWhatWasStillOnItsWayThere() {
        RedisCluster redis = apps.own(RedisCluster.startProxied(3, 0, "--cluster-node-timeout", "60000"));
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "timeout=500ms");
        Recorder events = Recorder.listenTo(cache, false);
        RedisServer publisher = redis.primaryOf(apps.redisKey("k"));
        redis.network().isolate(publisher);
        cache.put("k", "first");
        events.awaitExactly("CREATED k first");

        redis.network().clientsOf(publisher).silence();
        await().until(() -> redis.primaries().stream()
                        .filter(other -> !other.equals(publisher))
                        .mapToLong(other -> Servers.stat(other, "pubsub_channels"))
                        .sum()
                == EventStore.CHANNELS);
        redis.network().heal();
        apps.cache(redis.uri()).put("k", "second");

        events.awaitExactly("CREATED k first", "UPDATED k first>second");
    }

    @Test
    void aSynchronousListenerMayWriteToItsCache() {
        Cache<String, String> cache = apps.cache(Servers.cluster().uri());
        Recorder events = Recorder.listenTo(cache, true);
        events.afterEach = key -> cache.putIfAbsent("echo", key);

        cache.put("k", "v");

        events.awaitExactly("CREATED k v", "CREATED echo k");
    }

    @Test
    void aStuckListenerLosesEventsCountedlyAndHoldsUpNobody() {
        RedjayCache<String, String> cache = apps.cache(Servers.single().uri(), "defaults.compression=none");
        Gate stuck = new Gate();
        Recorder slow = Recorder.listenTo(cache, false);
        slow.afterEach = key -> stuck.pass();
        AtomicInteger heardByOther = new AtomicInteger();
        CacheEntryCreatedListener<String, String> other = events -> heardByOther.incrementAndGet();
        cache.registerCacheEntryListener(new MutableCacheEntryListenerConfiguration<>(() -> other, null, false, true));

        numbered(500, "x".repeat(100_000)).forEach(cache::put);

        assertThat(heardByOther).hasValue(500);
        long dropped = cache.metrics().eventGaps();
        assertThat(dropped).isBetween(100L, 200L);
        stuck.open();
        await().until(() -> slow.heard.size() == 500 - dropped);
        cache.clear();
    }

    @Test
    void aLostSubscriptionIsOneGapAndHealsItself() {
        RedisServer redis = apps.own(RedisServer.start());
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        Recorder events = Recorder.listenTo(cache, true);

        apps.plain(
                redis,
                "k",
                jedis -> jedis.clientKill(ClientKillParams.clientKillParams().type(ClientType.PUBSUB)));
        cache.put("own", "v");

        assertThat(events.heard).containsExactly("CREATED own v");
        await().until(() -> Servers.stat(redis, "pubsub_channels") == EventStore.CHANNELS);
        apps.cache(redis.uri()).put("other", "v");
        events.awaitExactly("CREATED own v", "CREATED other v");
        assertThat(cache.metrics().eventGaps()).isEqualTo(1);
    }

    @Test
    void listenersAnnounceThemselvesAgainAfterAFlush() {
        RedisServer redis = apps.own(RedisServer.start());
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        Recorder events = Recorder.listenTo(cache, false);

        redis.flushAll();
        await().until(() -> !Servers.keys(redis, "*#audience").isEmpty());
        apps.cache(redis.uri()).put("k", "v");

        events.awaitExactly("CREATED k v");
        assertThat(cache.metrics().eventGaps()).isEqualTo(1);
    }

    @OnClusterAndSingleServer
    void anExpiryIsHeardOnceByEachListenerWithNobodyReading(RedisDeployment redis) {
        Recorder first = Recorder.listenTo(apps.cache(redis.uri()), false);
        Recorder second = Recorder.listenTo(apps.cache(redis.uri()), false);

        apps.cache(redis.uri(), "defaults.ttl=200ms").put("k", "v");

        first.awaitExactly("CREATED k v", "EXPIRED k v");
        second.awaitExactly("CREATED k v", "EXPIRED k v");
        assertThat(Servers.keys(redis, apps.prefix() + "*#shadow*")).isEmpty();
    }

    @Test
    void anExpiryComesBeforeTheCreationThatFollowsIt() {
        Cache<String, String> cache = apps.cache(Servers.cluster().uri(), "defaults.ttl=5ms");
        Recorder events = Recorder.listenTo(cache, false);

        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            while (!cache.putIfAbsent("k", "v" + i)) {
                Thread.onSpinWait();
            }
            expected.addAll(List.of("CREATED k v" + i, "EXPIRED k v" + i));
        }

        events.awaitExactly(expected.toArray(String[]::new));
    }

    @Test
    void whatWasRemovedClearedOrRewrittenDoesNotExpire() {
        URI uri = Servers.cluster().uri();
        Cache<String, String> cache = apps.cache(uri, "defaults.ttl=2s");
        Cache<String, String> eternal = apps.cache(uri);
        Recorder events = Recorder.listenTo(cache, true);

        cache.put("cleared", "v");
        cache.clear();
        cache.put("removed", "v");
        cache.remove("removed");
        cache.put("rewritten", "v");
        eternal.put("rewritten", "w");
        cache.put("last", "v");

        await().until(() -> events.heard.contains("EXPIRED last v"));
        assertThat(events.heard)
                .filteredOn(event -> event.startsWith("EXPIRED"))
                .hasSize(1);
    }

    private static void assertPutIsPlain(RedisDeployment redis, Cache<String, String> cache) {
        long scripts = Servers.scripts(redis);
        cache.put("k", "plain");
        assertThat(Servers.scripts(redis)).isEqualTo(scripts);
    }
}
