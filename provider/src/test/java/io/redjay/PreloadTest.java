package io.redjay;

import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.harness.Apps;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Warming the near cache. */
class PreloadTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final Map<String, String> entries = numbered(5000, "v");

    @OnClusterAndSingleServer
    void everyEntryBecomesANearHitThatWritesStillReach(RedisDeployment redis) {
        Cache<String, String> writer = apps.cache(redis.uri());
        writer.putAll(entries);
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "max-staleness=1h");
        cache.lookup("loading");
        List<Long> progress = new ArrayList<>();

        assertThat(cache.preload(progress::add)).isEqualTo(5000);

        assertThat(progress).hasSizeGreaterThan(3).isSorted().endsWith(5000L);
        assertThat(cache.getAll(entries.keySet())).isEqualTo(entries);
        assertThat(cache.metrics().nearHits()).isEqualTo(5000);
        writer.put("k1", "new");
        cache.fence();
        assertThat(cache.preload(added -> {})).isEqualTo(1);
        assertThat(cache.get("k1")).isEqualTo("new");
    }

    @Test
    void itStopsWhereItWouldPushOthersOut() {
        URI uri = Servers.cluster().uri();
        apps.cache(uri).putAll(entries);
        RedjayCache<String, String> small = apps.cache(uri, "near-cache-memory=512KiB");

        assertThat(small.preload(added -> {})).isBetween(1000L, 2000L);
        assertThat(small.metrics().nearBytes()).isBetween(500L << 10, 512L << 10);
        assertThat(small.metrics().evictions()).isLessThan(20);
        assertThat(apps.cache(uri, "defaults.near-cache.max-entries=700").preload(added -> {}))
                .isEqualTo(700);
        assertThat(apps.cache(uri, "defaults.near-cache.enabled=false").preload(added -> {}))
                .isZero();
    }

    @Test
    void anOutageOrAnInterruptEndsIt() {
        RedisServer server = apps.own(RedisServer.start());
        RedjayCache<String, String> cache = apps.cache(server.uri());
        cache.putAll(entries);

        assertThatThrownBy(() -> cache.preload(added -> Thread.currentThread().interrupt()))
                .hasMessageContaining("Interrupted");
        assertThat(Thread.interrupted()).isTrue();
        assertThatThrownBy(() -> cache.preload(added -> server.kill())).isInstanceOf(CacheException.class);
    }
}
