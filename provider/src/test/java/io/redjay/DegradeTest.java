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
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.integration.CacheWriterException;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;

/** Writes during an outage, with {@code on-failure = degrade}. Redis keeps its data throughout. */
class DegradeTest {
    private static final String[] DEGRADE = {"defaults.on-failure=degrade", "timeout=500ms"};

    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisServer redis = Servers.single();
    private final FaultProxy network = apps.own(FaultProxy.to(redis));

    static Stream<Named<Consumer<Cache<String, String>>>> plainWrites() {
        return Stream.of(
                Named.of("put", cache -> cache.put("k", "new")),
                Named.of("putAll", cache -> cache.putAll(Map.of("k", "new", "other", "new"))),
                Named.of("remove", cache -> assertThat(cache.remove("k")).isFalse()),
                Named.of("removeAll of keys", cache -> cache.removeAll(Set.of("k", "other"))),
                Named.of("removeAll", Cache::removeAll),
                Named.of("clear of keys", cache -> ((RedjayCache<String, String>) cache).clear(Set.of("k"))),
                Named.of("clear", Cache::clear));
    }

    static Stream<Named<Function<Cache<String, String>, Object>>> looks() {
        return Stream.of(
                Named.of("get", cache -> cache.get("k")),
                Named.of("getAll", cache -> cache.getAll(Set.of("k", "other")).get("k")),
                Named.of("getAndPut", cache -> cache.getAndPut("k", "later")),
                Named.of("replace", cache -> cache.replace("k", "old", "later") ? "old" : null),
                Named.of("invoke", cache -> cache.invoke("k", (entry, arguments) -> entry.getValue())),
                Named.of("iteration", cache -> iterate(cache).get("k")));
    }

    @ParameterizedTest
    @MethodSource("plainWrites")
    void aWriteThatRedisMissedBecomesADeletion(Consumer<Cache<String, String>> write) {
        Cache<String, String> cache = holdingOldValue(apps.cache(network.uri(), DEGRADE));
        beginOutage(cache);

        write.accept(cache);

        assertThat(cache.get("k")).isNull();
        assertThat(isInRedis("k")).isTrue();
        network.resume();
        await().until(() -> !isInRedis("k"));
        await().ignoreExceptionsInstanceOf(CacheException.class).until(() -> cache.putIfAbsent("k", "later"));
        assertThat(cache.get("k")).isEqualTo("later");
    }

    @ParameterizedTest
    @MethodSource("looks")
    void theOldValueIsNotShownWhileItCannotBeDeleted(Function<Cache<String, String>, Object> look) {
        RedisServer own = apps.own(RedisServer.start());
        Cache<String, String> cache = holdingOldValue(apps.cache(own.uri(), DEGRADE));
        apps.plain(own, "k", jedis -> jedis.aclSetUser("default", "-unlink"));
        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "1"));
        cache.put("k", "new");
        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "0"));

        Object shown;
        try {
            shown = look.apply(cache);
        } catch (CacheException e) {
            assertThat(e).hasMessageContaining("has not been deleted yet");
            shown = null;
        }

        assertThat(shown).isNull();
        assertThat(apps.cache(own.uri()).get("k")).isEqualTo("old");
    }

    @Test
    void aPutThatNeedsTheOldValueGoesThroughAsSoonAsRedisTakesIt() {
        RedisServer own = apps.own(RedisServer.start());
        RedjayConfiguration<String, String> configuration =
                Apps.strings().setOnFailure(RedjayConfiguration.OnFailure.DEGRADE);
        Cache<String, String> cache = holdingOldValue(apps.cache(own.uri(), configuration));
        Recorder events = Recorder.listenTo(cache, true);
        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "1"));
        cache.put("k", "missed");
        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "0"));

        cache.put("k", "new");

        assertThat(cache.get("k")).isEqualTo("new");
        assertThat(events.heard).containsExactly("CREATED k new");
    }

    @Test
    void aClearThatRedisMissedWaitsForAWriterThatHoldsTheLock() throws Exception {
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> cache = apps.cache(network.uri(), database.writeThrough(), DEGRADE);
        Gate writing = new Gate();
        database.afterWrite = key -> writing.pass();
        Cache<String, String> other = apps.cache(redis.uri(), database.writeThrough());
        Future<?> slowPut = apps.start(() -> other.put("k", "old"));
        writing.awaitArrival();
        beginOutage(cache);
        cache.clear();
        long scans = Servers.calls(redis, "scan");
        network.resume();
        await().until(() -> Servers.calls(redis, "scan") > scans);

        writing.open();
        slowPut.get();

        await().until(() -> !isInRedis("k"));
    }

    @Test
    void callsThatNeedTheEntryStillThrow() {
        Cache<String, String> cache = holdingOldValue(apps.cache(network.uri(), DEGRADE));
        beginOutage(cache);

        assertThatThrownBy(() -> cache.putIfAbsent("k", "new")).isInstanceOf(CacheException.class);
        assertThatThrownBy(() -> cache.getAndPut("k", "new")).isInstanceOf(CacheException.class);
        assertThatThrownBy(() -> cache.replace("k", "new")).isInstanceOf(CacheException.class);
    }

    @Test
    void aRefusalThatIsNoOutageStillThrows() {
        RedisServer own = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(own.uri(), DEGRADE);
        apps.plain(own, "k", jedis -> jedis.aclSetUser("default", "-set"));

        assertThatThrownBy(() -> cache.put("k", "v")).hasMessageContaining("NOPERM");
    }

    @Test
    void noOldValueIsServedEvenIfTheRecordOfMissedWritesOverflows() {
        RedisServer own = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(own.uri(), DEGRADE);
        Map<String, String> old = new HashMap<>();
        // Long keys fill the record's 8 MiB with about a thousand.
        numbered(3000, "old").forEach((key, value) -> old.put(key + "x".repeat(8000), value));
        cache.putAll(old);
        apps.plain(own, "k", jedis -> jedis.aclSetUser("default", "-unlink"));
        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "1"));

        old.keySet().forEach(key -> cache.put(key, "new"));

        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "0"));
        assertThat(cache.getAll(old.keySet()).values()).isEmpty();
        assertThat(apps.<Long>plain(own, "k", Jedis::dbSize)).isEqualTo(3000);
        apps.plain(own, "k", jedis -> jedis.aclSetUser("default", "+unlink"));
        await().until(() -> apps.plain(own, "k", Jedis::dbSize) == 0);
        await().until(() -> {
            cache.putAll(old);
            return cache.getAll(old.keySet()).size() == 3000;
        });
    }

    @Test
    void aCacheThatIsOpenedAgainKnowsWhatRedisMissed() {
        RedisServer own = apps.own(RedisServer.start());
        CacheManager manager = apps.manager(own.uri(), DEGRADE);
        Cache<String, String> first = holdingOldValue(manager.createCache(Apps.CACHE, Apps.strings()));
        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "1"));
        first.put("k", "new");
        first.close();

        Cache<String, String> second = manager.createCache(Apps.CACHE, Apps.strings());

        assertThat(second.get("k")).isNull();
        apps.plain(own, "k", jedis -> jedis.configSet("min-replicas-to-write", "0"));
        await().until(() -> apps.ttl(own, "k") == -2);
    }

    @Test
    void theWriterStillGetsEachChangeOnce() {
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> cache = holdingOldValue(apps.cache(
                network.uri(),
                database.writeThrough().setReadThrough(true).setCacheLoaderFactory(() -> database),
                DEGRADE));
        beginOutage(cache);

        cache.put("k", "new");
        cache.removeAll(Set.of("gone"));

        assertThat(database.writes).containsExactly("k=old", "k=new", "-gone");
        assertThat(cache.get("k")).isEqualTo("new");
        network.resume();
        await().until(() -> !isInRedis("k"));
        assertThat(cache.get("k")).isEqualTo("new");
    }

    @Test
    void aFailingWriterIsNotExcused() {
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> cache = apps.cache(network.uri(), database.writeThrough(), DEGRADE);
        beginOutage(cache);
        database.afterWrite = key -> {
            throw new IllegalStateException("database down");
        };

        assertThatThrownBy(() -> cache.put("k", "new")).isInstanceOf(CacheWriterException.class);
    }

    @Test
    void oneSilentShardDoesNotStopTheOthers() {
        RedisCluster cluster = apps.own(RedisCluster.startProxied(3, 0));
        Cache<String, String> cache = apps.cache(cluster.uri(), DEGRADE);
        RedisServer silent = cluster.primaryOfSlot(0);
        Map<String, String> elsewhere = numbered(60, "new");
        elsewhere.keySet().removeIf(key -> cluster.primaryOf(apps.redisKey(key)).equals(silent));
        Set<String> keys = numbered(60, "").keySet();
        cache.putAll(numbered(60, "old"));
        cache.getAll(keys);
        cluster.network().clientsOf(silent).silence();

        cache.putAll(numbered(60, "new"));
        assertThat(cache.getAll(keys)).isEqualTo(elsewhere).hasSizeBetween(30, 50);

        cache.clear();
        assertThat(cache.getAll(keys)).isEmpty();
        cache.putAll(elsewhere);
        assertThat(cache.getAll(keys)).isEqualTo(elsewhere);

        cluster.network().heal();
        await().until(() -> Servers.keys(silent, apps.redisKey("*")).isEmpty());
        assertThat(cache.getAll(keys)).isEqualTo(elsewhere);
    }

    private static Cache<String, String> holdingOldValue(Cache<String, String> cache) {
        cache.put("k", "old");
        assertThat(cache.get("k")).isEqualTo("old");
        return cache;
    }

    /** After this, calls fail without being sent, so that no write is held up in the network. */
    private void beginOutage(Cache<String, String> cache) {
        network.silence();
        assertThat(cache.containsKey("never read")).isFalse();
        assertThat(cache.containsKey("nor this")).isFalse();
    }

    private boolean isInRedis(String key) {
        return apps.ttl(redis, key) != -2;
    }
}
