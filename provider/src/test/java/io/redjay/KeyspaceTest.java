package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Where entries lie in Redis, and the calls that work on many of them. */
class KeyspaceTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @ParameterizedTest
    @ValueSource(strings = {"plain", "{tagged}"})
    void entriesSpreadEvenlyWhateverBracesTheirNamesHold(String text) {
        Cache<String, String> cache = apps.manager(Servers.cluster().uri(), "key-prefix=" + apps.prefix() + text)
                .createCache(text, Apps.strings());

        cache.putAll(IntStream.range(0, 9000).boxed().collect(Collectors.toMap(i -> text + i, i -> "v")));

        for (RedisServer primary : Servers.cluster().primaries()) {
            assertThat(Servers.keys(primary, apps.prefix() + "*")).hasSizeBetween(2700, 3300);
        }
    }

    @OnClusterAndSingleServer
    void cachesNeverSeeEachOthersEntries(RedisDeployment redis) {
        CacheManager manager = apps.manager(redis.uri());
        List<String> names =
                List.of("t*", "t1", "t1:x", "t?", "t[1]", "t\\1", "t1%3Ax", "t1#lock", "t", "", "t\ud800", "t\ud801");
        Map<String, Map<String, String>> contents = new LinkedHashMap<>();
        for (String name : names) {
            contents.put(name, Map.of("k", name, "x:k", name, "*", name));
            manager.createCache(name, Apps.strings()).putAll(contents.get(name));
        }

        for (String cleared : names) {
            contents.forEach((name, entries) -> {
                Cache<String, String> cache = manager.getCache(name);
                assertThat(iterate(cache)).isEqualTo(entries);
                assertThat(cache.getAll(Set.of("k", "x:k", "*"))).isEqualTo(entries);
            });
            manager.getCache(cleared).clear();
            contents.put(cleared, Map.of());
        }
    }

    @Test
    void aCacheWithSeveralEntriesInEachSlotIsIteratedAndClearedWhole() {
        Cache<String, String> cache = apps.cache(Servers.cluster().uri());
        Map<String, String> entries = numbered(60_000, "v");
        cache.putAll(entries);

        assertThat(iterate(cache).equals(entries)).isTrue();
        cache.clear();

        assertThat(Servers.keys(Servers.cluster(), apps.redisKey("*"))).isEmpty();
    }

    @Test
    void prefixesNeverSeeEachOthersEntries() {
        URI uri = Servers.single().uri();
        Cache<String, String> outer = apps.cache(uri);
        Cache<String, String> inner = apps.cache(uri, "key-prefix=" + apps.prefix() + ":c");
        inner.put("k", "v");

        assertThat(outer.get("c:k")).isNull();
        outer.clear();

        assertThat(inner.get("k")).isEqualTo("v");
    }

    @OnClusterAndSingleServer
    void bulkCallsSpanManyChunks(RedisDeployment redis) {
        Cache<String, String> cache = apps.cache(redis.uri());
        Map<String, String> entries = numbered(12_345, "v");

        cache.putAll(entries);
        assertThat(cache.getAll(numbered(13_000, "").keySet())).isEqualTo(entries);
        assertThat(iterate(cache)).isEqualTo(entries);

        cache.removeAll(numbered(12_000, "").keySet());
        assertThat(cache.getAll(entries.keySet())).hasSize(345);

        cache.removeAll();
        assertThat(cache.getAll(entries.keySet())).isEmpty();
        assertThat(Servers.keys(redis, apps.prefix() + "*")).isEmpty();
    }

    @Test
    void aBulkCallReachesEveryPrimaryBeforeItWaitsForAny() throws Exception {
        RedisCluster redis = Servers.cluster();
        Cache<String, String> cache = apps.cache(redis.uri(), "timeout=30s", "max-staleness=1m");
        cache.putAll(numbered(300, "opens the connections"));

        for (RedisServer frozen : redis.primaries()) {
            List<RedisServer> others = new ArrayList<>(redis.primaries());
            others.remove(frozen);
            List<Long> before =
                    others.stream().map(other -> Servers.calls(other, "set")).toList();
            frozen.freeze();
            Future<?> put = apps.start(() -> cache.putAll(numbered(300, "v")));
            try {
                await().until(() -> Servers.calls(others.get(0), "set") > before.get(0)
                        && Servers.calls(others.get(1), "set") > before.get(1));
            } finally {
                frozen.thaw();
            }
            put.get();
        }
    }

    @Test
    void aBadEntryStopsPutAllBeforeAnythingIsStored() {
        Cache<String, String> cache = apps.cache(Servers.single().uri());
        Map<String, String> entries = new LinkedHashMap<>(numbered(2000, "v"));
        entries.put("last", null);

        assertThatThrownBy(() -> cache.putAll(entries)).isInstanceOf(NullPointerException.class);
        assertThat(iterate(cache)).isEmpty();
    }

    @Test
    void entriesWithOneShardKeyShareASlotAndACommand() {
        RedisCluster redis = Servers.cluster();
        Cache<String, String> cache = apps.cache(
                redis.uri(),
                Apps.strings()
                        .setShardKey(key -> key.length() == 2 ? "" : "{long}")
                        .setNearCacheEnabled(false));
        Map<String, String> entries = numbered(100, "v");
        long sets = Servers.calls(redis, "set", "mset");

        cache.putAll(entries);
        assertThat(Servers.calls(redis, "set", "mset")).isEqualTo(sets + 2);
        long reads = Servers.reads(redis);
        assertThat(cache.getAll(entries.keySet())).isEqualTo(entries);
        assertThat(Servers.reads(redis)).isEqualTo(reads + 2);

        assertThat(Servers.keys(redis, apps.redisKey("*")).stream()
                        .map(key -> RedisCluster.slotOf(key.getBytes(UTF_8)))
                        .distinct())
                .hasSize(2);
        assertThat(cache.replace("k1", "v1", "v1")).isTrue();
        assertThat(iterate(cache)).isEqualTo(entries);
    }

    @Test
    void anIteratorDropsTheKeysThatAShrinkingTableRepeats() {
        RedisServer redis = apps.own(RedisServer.start("--hz", "500"));
        CacheManager manager = apps.manager(redis.uri());
        Cache<String, String> filler = manager.createCache("filler", Apps.strings());

        // A shrink repeats the keys of the cursor's bucket, and about one in three has any.
        for (int round = 0; round < 25; round++) {
            redis.flushAll();
            Cache<String, String> cache = manager.createCache("kept" + round, Apps.strings());
            cache.putAll(numbered(1000, "v"));
            filler.putAll(numbered(20_000, ""));
            List<String> keys = new ArrayList<>();
            for (Cache.Entry<String, String> entry : cache) {
                keys.add(entry.getKey());
                if (keys.size() == 300) {
                    filler.clear();
                    await().pollInterval(Duration.ofMillis(5)).until(() -> tableBytes(redis) < 100_000);
                }
            }
            assertThat(keys).hasSize(1000).doesNotHaveDuplicates();
        }
    }

    private long tableBytes(RedisServer redis) {
        List<?> database = (List<?>) apps.plain(redis, "k", Jedis::memoryStats).get("db.0");
        return (Long) database.get(database.indexOf("overhead.hashtable.main") + 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void foreignDataIsAMissThatTheNextWriteReplaces(boolean otherType) {
        RedisServer redis = Servers.single();
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        for (String key : List.of("put", "putIfAbsent", "invoke")) {
            apps.plain(
                    redis,
                    key,
                    jedis -> otherType ? jedis.sadd(apps.redisKey(key), "x") : jedis.set(apps.redisKey(key), "?"));
            assertThat(cache.get(key)).isNull();
            assertThat(cache.containsKey(key)).isFalse();
        }
        assertThat(cache.metrics().unreadableValues()).isEqualTo(6);
        assertThat(iterate(cache)).isEmpty();

        cache.put("put", "v");
        assertThat(cache.putIfAbsent("putIfAbsent", "v")).isTrue();
        cache.invoke("invoke", (entry, arguments) -> {
            entry.setValue(entry.exists() ? "existed" : "v");
            return null;
        });

        assertThat(iterate(cache)).isEqualTo(Map.of("put", "v", "putIfAbsent", "v", "invoke", "v"));
    }

    @Test
    void destroyCacheDeletesWhatCloseKeeps() {
        Cache<String, String> cache = apps.cache(Servers.cluster().uri());
        cache.put("k", "v");

        cache.close();
        assertThat(Servers.keys(Servers.cluster(), apps.redisKey("*"))).containsExactly(apps.redisKey("k"));

        cache.getCacheManager().destroyCache(Apps.CACHE);
        assertThat(Servers.keys(Servers.cluster(), apps.redisKey("*"))).isEmpty();
    }
}
