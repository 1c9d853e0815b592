package io.redjay;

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
import io.redjay.testkit.SlotMigration;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Bulk calls whose keys travel as one request, while each keeps an outcome of its own. */
class BulkTest {
    private static final String NOT_NEARBY = "defaults.near-cache.enabled=false";

    /** Enough for a cache to learn that its values are small, after which it reads them with plain commands. */
    private static final int KEYS = 600;

    @RegisterExtension
    final Apps apps = new Apps();

    private final Map<String, String> old = numbered(KEYS, "old");
    private final Map<String, String> fresh = numbered(KEYS, "new");

    @OnClusterAndSingleServer
    void eachEntryGetsALifeOfItsOwn(RedisDeployment redis) {
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.ttl=1h", "defaults.ttl-jitter=10h");

        cache.putAll(numbered(50, "v"));

        List<Long> minutes = numbered(50, "").keySet().stream()
                .map(key -> Duration.ofMillis(apps.ttl(redis, key)).toMinutes())
                .toList();
        assertThat(minutes).allSatisfy(life -> assertThat(life).isBetween(58L, 660L));
        assertThat(Set.copyOf(minutes)).hasSizeGreaterThan(30);
    }

    @OnClusterAndSingleServer
    void aLeaseOrAKeyOfAnotherTypeIsAMissAmongHits(RedisDeployment redis) {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), NOT_NEARBY);
        cache.putAll(old);
        cache.removeAll(Set.of("k1", "k2", "k3"));
        apps.plain(redis, "k1", jedis -> jedis.rpush(apps.redisKey("k1"), "item"));
        apps.own(cache.lookup("k2"));
        CacheMetrics before = cache.metrics();

        Map<String, String> found = cache.getAll(fresh.keySet());

        old.keySet().removeAll(Set.of("k1", "k2", "k3"));
        assertThat(found).isEqualTo(old);
        assertThat(cache.metrics().remoteHits() - before.remoteHits()).isEqualTo(KEYS - 3);
        assertThat(cache.metrics().misses() - before.misses()).isEqualTo(3);
        assertThat(cache.metrics().puts()).isEqualTo(KEYS);
        assertThat(cache.metrics().removals()).isEqualTo(3);
    }

    @OnClusterAndSingleServer
    void keysThatAreHeldNearbyStayThereAmongOthers(RedisDeployment redis) {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "max-staleness=1h");
        cache.putAll(old);
        Set<String> held = numbered(20, "").keySet();
        cache.getAll(held);

        cache.putAll(fresh);

        long reads = Servers.reads(redis);
        assertThat(cache.getAll(held)).isEqualTo(numbered(20, "new"));
        assertThat(Servers.reads(redis)).isEqualTo(reads);
        assertThat(cache.getAll(fresh.keySet())).isEqualTo(fresh);
    }

    @Test
    void aCopyThatNobodyReadsIsGoneWhenTheCallReturns() {
        RedjayCache<String, String> cache = apps.cache(Servers.cluster().uri(), "max-staleness=1h");
        for (int round = 0; round < 100; round++) {
            cache.get("k0");
            cache.put("k0", "read back, and then not asked for");

            cache.putAll(numbered(2, "round " + round + "/"));

            assertThat(cache.get("k0")).isEqualTo("round " + round + "/0");
        }
    }

    @Test
    void keysFollowSlotsThatHaveMovedOrAreMoving() {
        RedisCluster redis = apps.own(RedisCluster.start(3));
        Cache<String, String> cache = apps.cache(redis.uri(), NOT_NEARBY, "defaults.on-failure=throw");
        cache.putAll(old);
        List<String> ownSlots = old.keySet().stream()
                .collect(Collectors.toMap(this::slotOf, key -> key, (first, _) -> first))
                .values()
                .stream()
                .toList();
        SlotMigration halfway = apps.beginMoving(redis, ownSlots.get(0));
        halfway.moveKeys();

        apps.beginMoving(redis, ownSlots.get(1)).finish();
        assertThat(cache.getAll(old.keySet())).isEqualTo(old);
        apps.beginMoving(redis, ownSlots.get(2)).finish();
        cache.putAll(fresh);
        assertThat(cache.getAll(old.keySet())).isEqualTo(fresh);
        apps.beginMoving(redis, ownSlots.get(3)).finish();
        cache.removeAll(old.keySet());

        halfway.finish();
        assertThat(Servers.keys(redis, "*")).isEmpty();
    }

    @Test
    void aKeyThatIsSentOnToASilentPrimaryFailsAlone() {
        RedisCluster redis = apps.own(RedisCluster.startProxied(3, 0));
        Cache<String, String> cache = apps.cache(redis.uri(), NOT_NEARBY, "timeout=500ms");
        RedisServer source = redis.primaryOf(apps.redisKey("k0"));
        RedisServer target = redis.primaries().get((redis.primaries().indexOf(source) + 1) % 3);
        old.keySet().removeIf(key -> redis.primaryOf(apps.redisKey(key)).equals(target));
        cache.putAll(old);
        redis.beginMigration(slotOf("k0"), target).moveKeys();
        redis.network().clientsOf(target).silence();

        Map<String, String> found = cache.getAll(old.keySet());

        old.keySet().removeIf(key -> slotOf(key) == slotOf("k0"));
        assertThat(found).isEqualTo(old);
    }

    @Test
    void oneRefusedKeyFailsTheCallAndNoOtherKey() {
        RedisServer redis = apps.own(RedisServer.start());
        RedjayCache<String, String> cache = apps.cache(redis.uri(), NOT_NEARBY, "defaults.ttl=1h");
        apps.plain(redis, "k", jedis -> jedis.aclSetUser("default", "resetkeys", "~*[^7]"));

        assertThatThrownBy(() -> cache.putAll(numbered(10, "v")))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("Redis refused SET: NOPERM");

        assertThat(apps.<Long>plain(redis, "k", Jedis::dbSize)).isEqualTo(9);
        assertThat(cache.metrics().puts()).isEqualTo(9);
    }

    @Test
    void aBatchThatTimedOutBecomesADeletion() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache =
                apps.cache(redis.uri(), NOT_NEARBY, "defaults.on-failure=degrade", "timeout=300ms");
        cache.putAll(old);

        redis.freeze();
        cache.putAll(fresh);
        redis.thaw();

        await().until(() -> apps.plain(redis, "k", Jedis::dbSize) == 0);
        assertThat(cache.getAll(old.keySet())).isEmpty();
    }

    private int slotOf(String key) {
        return RedisCluster.slotOf(apps.redisKey(key).getBytes(UTF_8));
    }
}
