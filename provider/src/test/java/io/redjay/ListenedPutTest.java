package io.redjay;

import static io.redjay.harness.Apps.strings;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Apps;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.SlotMigration;
import java.time.Duration;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryUpdatedListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A put whose listeners do not ask for expiries, which takes a script of its own. */
class ListenedPutTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @OnClusterAndSingleServer
    void itTellsACreationFromAnUpdateAndSetsTheLife(RedisDeployment redis) {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), strings().setTtl(Duration.ofMinutes(1)));
        Recorder events = listenForStores(cache);
        long lockChecks = Servers.calls(redis, "getex");

        cache.put("k", "1");
        assertThat(apps.ttl(redis, "k")).isBetween(1L, 60_000L);
        cache.put("k", "2", Duration.ofHours(1));

        assertThat(apps.ttl(redis, "k")).isGreaterThan(60_000L);
        events.awaitExactly("CREATED k 1", "UPDATED k 1>2");
        assertThat(Servers.calls(redis, "getex")).isEqualTo(lockChecks);
    }

    @Test
    void overALeaseOrAListItCreatesTheEntry() {
        RedisDeployment redis = Servers.single();
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        Recorder events = listenForStores(cache);
        apps.plain(redis, "list", jedis -> jedis.rpush(apps.redisKey("list"), "item"));

        try (Lookup<String> lookup = cache.lookup("leased")) {
            cache.put("leased", "1");
            lookup.fill("stale");
        }
        cache.put("list", "2");

        assertThat(cache.get("leased")).isEqualTo("1");
        assertThat(cache.get("list")).isEqualTo("2");
        events.awaitExactly("CREATED leased 1", "CREATED list 2");
    }

    @Test
    void itFollowsAKeyThatHasMovedAheadOfItsSlot() {
        RedisCluster redis = Servers.cluster();
        Cache<String, String> cache = apps.cache(redis.uri());
        Recorder events = listenForStores(cache);
        cache.put("k", "1");

        SlotMigration migration = apps.beginMoving(redis, "k");
        try {
            migration.moveKeys();
            cache.put("k", "2");
        } finally {
            migration.finish();
        }

        assertThat(cache.get("k")).isEqualTo("2");
        events.awaitExactly("CREATED k 1", "UPDATED k 1>2");
    }

    private static Recorder listenForStores(Cache<String, String> cache) {
        Recorder recorder = new Recorder();
        cache.registerCacheEntryListener(
                new MutableCacheEntryListenerConfiguration<>(() -> new Stores(recorder), null, true, false));
        return recorder;
    }

    private record Stores(Recorder recorder)
            implements CacheEntryCreatedListener<String, String>, CacheEntryUpdatedListener<String, String> {
        @Override
        public void onCreated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
            recorder.onCreated(events);
        }

        @Override
        public void onUpdated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
            recorder.onUpdated(events);
        }
    }
}
