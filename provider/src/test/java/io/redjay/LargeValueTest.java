package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that are too large for the connections that carry small ones. */
class LargeValueTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @ParameterizedTest(name = "near cache {0}")
    @ValueSource(booleans = {true, false})
    void valuesOfEverySizeComeBackWhole(boolean near) {
        Map<String, byte[]> entries = new HashMap<>();
        IntStream.concat(IntStream.range(16 * 1024 - 12, 16 * 1024 + 4), IntStream.of(0, 1, 100_000, 5 << 20))
                .forEach(size -> entries.put("k" + size, noise(size, size)));
        bytes(Servers.cluster().uri(), near).putAll(entries);
        Cache<String, byte[]> singly = bytes(Servers.cluster().uri(), near);

        Map<String, byte[]> inBulk = bytes(Servers.cluster().uri(), near).getAll(entries.keySet());
        Map<String, byte[]> iterated = iterate(bytes(Servers.cluster().uri(), near));

        entries.forEach((key, value) -> {
            assertThat(singly.get(key)).isEqualTo(value);
            assertThat(singly.get(key)).isEqualTo(value);
            assertThat(inBulk.get(key)).isEqualTo(value);
            assertThat(iterated.get(key)).isEqualTo(value);
        });
        singly.clear();
    }

    @Test
    void aLargeValueIsKeptAndInvalidated() {
        RedisServer redis = apps.own(RedisServer.start());
        RedjayCache<String, byte[]> reader = bytes(redis.uri(), true);
        Cache<String, byte[]> writer = bytes(redis.uri(), false);
        writer.put("k", noise(2 << 20, 1));

        assertThat(reader.get("k")).isEqualTo(noise(2 << 20, 1));
        long reads = Servers.reads(redis);
        assertThat(reader.get("k")).isEqualTo(noise(2 << 20, 1));
        assertThat(Servers.reads(redis)).isEqualTo(reads);

        writer.put("k", noise(2 << 20, 2));
        reader.fence();
        assertThat(reader.get("k")).isEqualTo(noise(2 << 20, 2));
    }

    @ParameterizedTest(name = "near cache {0}")
    @ValueSource(booleans = {true, false})
    void aLargeValueComesOverAConnectionOfItsOwn(boolean near) {
        RedisServer redis = apps.own(RedisServer.start());
        bytes(redis.uri(), near).putAll(Map.of("small", noise(10, 1), "large", noise(2 << 20, 2)));
        Cache<String, byte[]> reader = bytes(redis.uri(), near);
        reader.get("small");
        long connections = Servers.stat(redis, "total_connections_received");

        reader.get("large");

        // One of the two is the connection that asks.
        assertThat(Servers.stat(redis, "total_connections_received")).isEqualTo(connections + 2);
    }

    @Test
    void aValueTooLargeForTheBudgetIsNotKeptAndPushesNothingOut() {
        RedisServer redis = Servers.single();
        Cache<String, byte[]> cache = bytes(redis.uri(), true, "near-cache-memory=1MiB");
        cache.putAll(Map.of("small", noise(10, 1), "large", noise(900_000, 2)));
        cache.get("small");
        cache.get("large");
        long reads = Servers.reads(redis);

        cache.get("small");
        assertThat(Servers.reads(redis)).isEqualTo(reads);
        assertThat(cache.get("large")).isEqualTo(noise(900_000, 2));
        assertThat(Servers.reads(redis)).isGreaterThan(reads);
    }

    @Test
    void aValuePastTheLimitIsRefusedAndTheOldOneStays() {
        Cache<String, byte[]> cache = bytes(Servers.single().uri(), true, "defaults.max-value-size=1MiB");
        cache.put("k", noise(10, 1));

        assertThatThrownBy(() -> cache.put("k", noise(2 << 20, 2)))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("max-value-size");
        assertThat(cache.get("k")).isEqualTo(noise(10, 1));
    }

    private RedjayCache<String, byte[]> bytes(URI uri, boolean near, String... settings) {
        String[] patient = Stream.concat(Stream.of("max-staleness=1m", "timeout=30s"), Stream.of(settings))
                .toArray(String[]::new);
        return apps.cache(uri, new RedjayConfiguration<String, byte[]>().setNearCacheEnabled(near), patient);
    }
}
