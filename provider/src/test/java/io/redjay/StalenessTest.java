package io.redjay;

import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.Duration;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** No replaced value is served past {@code max-staleness}, even when its push cannot come. */
class StalenessTest {
    private static final Duration BOUND = Duration.ofMillis(400);
    private static final String[] SETTINGS = {"max-staleness=400ms", "timeout=3s"};

    @RegisterExtension
    final Apps apps = new Apps();

    @OnClusterAndSingleServer
    void whenTheConnectionIsKilled(RedisDeployment redis) {
        Cache<String, String> reader = holdingOld(redis.uri());

        redis.primaries().forEach(RedisServer::killClientConnections);
        apps.cache(redis.uri()).put("k", "new");

        assertOldEndsInTime(reader);
        await().until(() -> "new".equals(reader.get("k")));
        apps.cache(redis.uri()).put("k", "tracked again");
        await().until(() -> "tracked again".equals(reader.get("k")));
    }

    @Test
    void whenTheNetworkGoesSilent() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        Cache<String, String> reader = holdingOld(network.uri());

        network.silence();
        apps.cache(Servers.single().uri()).put("k", "new");

        assertOldEndsInTime(reader);
        network.resume();
        await().until(() -> "new".equals(reader.get("k")));
    }

    @Test
    void whenOnePrimaryIsFrozenAndTheOthersAreNot() {
        RedisCluster redis = apps.own(RedisCluster.start(3, 0, "--cluster-require-full-coverage", "no"));
        Cache<String, String> reader = holdingOld(redis.uri());
        RedisServer owner = redis.primaryOf(apps.redisKey("k"));
        String elsewhere = numbered(100, "").keySet().stream()
                .filter(key -> !redis.primaryOf(apps.redisKey(key)).equals(owner))
                .findFirst()
                .orElseThrow();
        reader.put(elsewhere, "v");

        owner.freeze();

        assertOldEndsInTime(reader);
        assertThat(reader.get(elsewhere)).isEqualTo("v");
    }

    @Test
    void whenAReplicaTakesOver() {
        RedisCluster redis = apps.own(RedisCluster.start(3, 1));
        Cache<String, String> reader = holdingOld(redis.uri());
        Cache<String, String> writer = apps.cache(redis.uri());

        redis.failOver(redis.primaryOf(apps.redisKey("k")));
        writer.put("k", "new");

        assertOldEndsInTime(reader);
        assertThat(reader.get("k")).isEqualTo("new");
    }

    @Test
    void whenThePrimaryBecomesAReplicaOfAServerThatIsGone() {
        RedisServer redis = apps.own(RedisServer.start());
        RedisServer gone = apps.own(RedisServer.start());
        gone.kill();
        RedjayCache<String, String> reader = holdingOld(redis.uri());

        apps.plain(redis, "k", jedis -> jedis.replicaof(gone.host(), gone.port()));
        reader.fence();

        assertThat(reader.get("k")).isNull();
    }

    @Test
    void aLateHeartbeatProvesOnlyTheTimeAtWhichItWasSent() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        RedjayCache<String, String> reader = holdingOld(network.uri());

        network.delay(BOUND);
        reader.fence();
        long reads = Servers.reads(Servers.single());
        reader.get("k");

        assertThat(Servers.reads(Servers.single())).isEqualTo(reads + 1);
    }

    @Test
    void aFenceDropsWhatItCannotVouchFor() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        RedjayCache<String, String> reader = apps.cache(network.uri(), "max-staleness=1h", "timeout=1s");
        apps.cache(Servers.single().uri()).put("k", "old");
        assertThat(reader.get("k")).isEqualTo("old");

        network.silence();
        reader.fence();

        assertThat(reader.get("k")).isNull();
    }

    @Test
    void aCopyExpiresWithoutAPush() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        Cache<String, String> reader = apps.cache(network.uri(), "max-staleness=1h", "timeout=2s");
        reader.get("opens the connection");
        apps.cache(Servers.single().uri(), "defaults.ttl=1s").put("k", "old");
        assertThat(reader.get("k")).isEqualTo("old");

        network.silence();
        await().pollInterval(Duration.ofMillis(5)).until(() -> apps.ttl(Servers.single(), "k") == -2);

        assertThat(reader.get("k")).isNull();
    }

    private RedjayCache<String, String> holdingOld(URI uri) {
        RedjayCache<String, String> cache = apps.cache(uri, SETTINGS);
        cache.put("k", "old");
        assertThat(cache.get("k")).isEqualTo("old");
        return cache;
    }

    /** Judges each read by the time at which it began, so a slow machine cannot fail it. */
    private static void assertOldEndsInTime(Cache<String, String> reader) {
        long replacedBy = System.nanoTime();
        for (long began = replacedBy; "old".equals(reader.get("k")); began = System.nanoTime()) {
            assertThat(Duration.ofNanos(began - replacedBy)).isLessThan(BOUND);
        }
    }
}
