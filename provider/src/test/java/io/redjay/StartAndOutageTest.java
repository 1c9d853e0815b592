package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Finding Redis, being refused by it, doing without it, and letting go of it. */
class StartAndOutageTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void theProviderIsFoundAsAService() {
        assertThat(Caching.getCachingProvider()).isInstanceOf(RedjayCachingProvider.class);
    }

    @Test
    void oneLiveSeedIsEnoughToFindAWholeCluster() {
        RedisServer gone = apps.own(RedisServer.start());
        gone.kill();
        URI seeds = URI.create(gone.uri() + ",localhost:"
                + Servers.cluster().primaries().get(1).port());
        Cache<String, String> cache = apps.cache(seeds);

        cache.putAll(numbered(100, "v"));

        assertThat(iterate(cache)).isEqualTo(numbered(100, "v"));
    }

    @Test
    void aPasswordIsUsedAndNeverShown() {
        RedisServer redis = apps.own(RedisServer.start("--requirepass", "right-secret"));
        String address = "@127.0.0.1:" + redis.port();

        Cache<String, String> cache = apps.cache(URI.create("redis://:right-secret" + address));
        cache.put("k", "v");

        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(cache.getCacheManager().getURI().toString()).doesNotContain("secret");
        assertThatThrownBy(() -> apps.manager(URI.create("redis://:wrong-secret" + address)))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("password")
                .satisfies(e -> assertThat(getStackTrace(e)).doesNotContain("wrong-secret"));
    }

    @Test
    void databasesAreKeptApart() {
        Cache<String, String> first = apps.cache(URI.create(Servers.single().uri() + "/1"));
        Cache<String, String> second = apps.cache(URI.create(Servers.single().uri() + "/2"));

        first.put("k", "v");

        assertThat(first.get("k")).isEqualTo("v");
        assertThat(second.get("k")).isNull();
        assertThatThrownBy(() -> apps.manager(URI.create(Servers.single().uri() + "/99")))
                .hasMessageContaining("no database 99");
    }

    @Test
    void severalServersThatAreNoClusterAreRefused() {
        RedisServer other = apps.own(RedisServer.start());

        assertThatThrownBy(() -> apps.manager(URI.create(Servers.single().uri() + ",127.0.0.1:" + other.port())))
                .hasMessageContaining("not part of a cluster");
    }

    @Test
    void anOpenManagerIsNotHandedToACallerWhoWantsOtherSettings() {
        CacheManager manager = apps.manager(Servers.cluster().uri());
        Properties other = new Properties();
        other.setProperty("redjay.key-prefix", "another");

        assertThat(manager.getCachingProvider().getCacheManager(manager.getURI(), null))
                .isSameAs(manager);
        assertThatThrownBy(() -> manager.getCachingProvider()
                        .getCacheManager(Servers.cluster().uri(), null, other))
                .hasMessageContaining("redjay.key-prefix");
    }

    @Test
    void cachesNamedInTheSettingsExistAtStart() {
        CacheManager manager = apps.manager(Servers.single().uri(), "caches.c.ttl=1h");

        manager.getCache("c").put("k", "v");

        assertThat(manager.getCacheNames()).containsExactly("c");
        assertThat(apps.ttl(Servers.single(), "k")).isBetween(3_500_000L, 3_600_000L);
    }

    @Test
    void startsWithoutRedisAndCachesOnceItAppears() {
        RedisServer redis = apps.own(RedisServer.start());
        redis.kill();
        SystemOfRecord database = new SystemOfRecord();
        database.rows.put("row", "loaded");
        Cache<String, String> cache = apps.cache(redis.uri(), database.readThrough());

        assertThat(cache.get("row")).isEqualTo("loaded");
        assertThat(cache.get("k")).isNull();
        assertThatThrownBy(() -> cache.put("k", "v")).isInstanceOf(CacheException.class);
        assertThatThrownBy(() -> cache.remove("k")).isInstanceOf(CacheException.class);

        redis.restart();

        await().ignoreExceptions().until(() -> cache.putIfAbsent("k", "v"));
        assertThat(cache.get("k")).isEqualTo("v");
    }

    @Test
    void aCacheCanAskForReadsToFail() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.on-failure=throw");

        redis.kill();

        assertThatThrownBy(() -> cache.get("k")).isInstanceOf(CacheException.class);
    }

    @Test
    void aClusterThatIsDownIsNotAskedAgainForEachCall() {
        RedisCluster redis = apps.own(RedisCluster.start(3));
        Cache<String, String> cache = apps.cache(redis.uri(), "timeout=500ms", "defaults.near-cache.enabled=false");
        cache.put("k", "v");
        RedisServer owner = redis.primaryOf(apps.redisKey("k"));
        int otherSlot = (RedisCluster.slotOf(apps.redisKey("k").getBytes(UTF_8)) + 1) % 16_384;

        try (Jedis jedis = owner.connect()) {
            jedis.clusterDelSlots(otherSlot);
            await().until(() -> cache.get("k") == null);
            await().until(() -> {
                long errors = Servers.stat(owner, "total_error_replies");
                return cache.get("k") == null && Servers.stat(owner, "total_error_replies") == errors;
            });
            jedis.clusterAddSlots(otherSlot);
        }

        await().until(() -> "v".equals(cache.get("k")));
    }

    @Test
    void aFullServerRefusesPutsButTakesRemovals() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri());
        cache.put("k", "v");

        apps.plain(redis, "k", jedis -> jedis.configSet("maxmemory", "1"));

        assertThatThrownBy(() -> cache.put("other", "v")).hasMessageContaining("OOM");
        assertThatThrownBy(() -> cache.getAndPut("other", "v")).hasMessageContaining("OOM");
        assertThat(cache.remove("k")).isTrue();
    }

    @Test
    void everyCacheNameMakesAnMBeanOfItsOwn() throws Exception {
        CacheManager manager = apps.manager(Servers.cluster().uri());
        List<String> names = List.of("a:b", "a.b", "a,b=c", "t*", "what?", "\"quoted\"", "two\nlines", "");
        ObjectName all = new ObjectName("javax.cache:type=CacheStatistics,*");
        int before =
                ManagementFactory.getPlatformMBeanServer().queryNames(all, null).size();

        names.forEach(name -> manager.createCache(name, Apps.strings().setStatisticsEnabled(true)));

        assertThat(ManagementFactory.getPlatformMBeanServer().queryNames(all, null))
                .hasSize(before + names.size());
    }
}
