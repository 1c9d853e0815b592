package io.redjay.tck.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.JCacheMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.redjay.RedjayCachingProvider;
import io.redjay.tck.SharedCluster;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Micrometer makes an MBean's name out of the manager's URI, so each shape of URI is a case. */
@ExtendWith(SharedCluster.class)
class MicrometerTest {
    @AutoClose
    private final RedjayCachingProvider provider = new RedjayCachingProvider();

    @Test
    void reportsWithAUriOfOneHost(RedisCluster cluster) {
        assertReports(cluster.primaries().get(0).uri());
    }

    @Test
    void reportsWithAUriOfSeveralHosts(RedisCluster cluster) {
        assertReports(cluster.uri());
    }

    @Test
    void reportsWithAPasswordInTheUriAndDoesNotShowIt() {
        try (RedisServer server = RedisServer.start("--requirepass", "open-sesame")) {
            assertReports(
                    URI.create("redis://default:open-sesame@" + server.uri().getAuthority()));

            assertThat(ManagementFactory.getPlatformMBeanServer()
                            .queryNames(null, null)
                            .toString())
                    .contains("Cache=metered")
                    .doesNotContain("open-sesame");
        }
    }

    private void assertReports(URI uri) {
        CacheManager manager = provider.getCacheManager(uri, null);
        Cache<Integer, String> cache =
                manager.createCache("metered", new MutableConfiguration<Integer, String>().setStatisticsEnabled(true));
        MeterRegistry registry = new SimpleMeterRegistry();
        JCacheMetrics.monitor(registry, cache);

        cache.putAll(Map.of(1, "a", 2, "b", 3, "c", 4, "d"));
        cache.getAll(Set.of(1, 2, 3, 8, 9));
        cache.remove(1);

        assertThat(reading(registry, "cache.puts")).isEqualTo(4);
        assertThat(reading(registry, "cache.gets", "result", "hit")).isEqualTo(3);
        assertThat(reading(registry, "cache.gets", "result", "miss")).isEqualTo(2);
        assertThat(reading(registry, "cache.removals")).isEqualTo(1);
    }

    private static double reading(MeterRegistry registry, String name, String... tags) {
        Meter meter = registry.get(name).tags(tags).meter();
        return meter.measure().iterator().next().getValue();
    }
}
