package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An iterator that is open while primaries change. */
class ScanFailoverTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void aScanBeginsAgainOnAServerThatHasRestartedWithItsData() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.on-failure=throw");
        cache.putAll(numbered(20_000, "v"));
        Iterator<Cache.Entry<String, String>> iterator = cache.iterator();
        List<String> keys = new ArrayList<>();
        while (keys.size() < 10_000) {
            keys.add(iterator.next().getKey());
        }

        redis.restartWithData();
        await().ignoreExceptions().until(() -> cache.containsKey("k1"));

        iterator.forEachRemaining(entry -> keys.add(entry.getKey()));
        assertThat(keys.size()).isEqualTo(new HashSet<>(keys).size()).isEqualTo(20_000);
    }

    @Test
    void anIteratorGoesOnAfterAnOutageThatFailedItsReadsAhead() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.on-failure=throw");
        cache.putAll(numbered(20_000, "v"));
        Iterator<Cache.Entry<String, String>> iterator = cache.iterator();
        List<String> keys = new ArrayList<>();
        while (keys.size() < 5000) {
            keys.add(iterator.next().getKey());
        }

        redis.freeze();
        assertThatThrownBy(() -> iterator.forEachRemaining(entry -> keys.add(entry.getKey())))
                .isInstanceOf(CacheException.class);
        assertThatThrownBy(() -> cache.containsKey("k1")).isInstanceOf(CacheException.class);
        redis.thaw();
        await().ignoreExceptions().until(() -> cache.containsKey("k1"));
        iterator.forEachRemaining(entry -> keys.add(entry.getKey()));

        assertThat(keys.size()).isEqualTo(new HashSet<>(keys).size()).isEqualTo(20_000);
    }

    @Test
    void everyEntryComesOnceAlthoughEveryPrimaryHasBeenReplacedAndIsGone() {
        RedisCluster redis = apps.own(RedisCluster.start(3, 1));
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.on-failure=throw");
        Map<String, String> entries = numbered(20_000, "v");
        cache.putAll(entries);
        Iterator<Cache.Entry<String, String>> iterator = cache.iterator();
        List<String> keys = new ArrayList<>(List.of(iterator.next().getKey()));

        List<RedisServer> replaced = redis.primaries();
        replaced.forEach(redis::failOver);
        // The redirects tell the client of the new primaries.
        cache.putAll(numbered(100, "v"));
        assertThat(iterate(cache)).hasSize(20_000);
        replaced.forEach(RedisServer::kill);

        iterator.forEachRemaining(entry -> keys.add(entry.getKey()));
        assertThat(keys).hasSize(20_000);
        assertThat(new HashSet<>(keys).equals(entries.keySet())).isTrue();
    }
}
