package io.redjay.internal.store;

import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Apps;
import io.redjay.harness.Connected;
import io.redjay.harness.Servers;
import io.redjay.internal.support.Pending;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

class KeyScanTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void findsAKeyThatMovesToAPrimaryWhoseScanIsOver() {
        RedisCluster redis = apps.own(RedisCluster.start(3));
        apps.cache(redis.uri()).putAll(numbered(60, "v"));
        RedisServer crowded = redis.primaryOf("{filler}");
        RedisServer quick = redis.primaries().get(redis.primaries().indexOf(crowded) == 0 ? 1 : 0);
        try (Jedis jedis = crowded.connect()) {
            jedis.mset(IntStream.range(0, 100_000).mapToObj(i -> "{filler}" + i).toArray(String[]::new));
        }
        Set<String> found = new HashSet<>();
        AtomicBoolean moved = new AtomicBoolean();

        KeyScan.drain(
                apps.own(Connected.to(redis.uri())).router(), new Keyspace(apps.prefix(), Apps.CACHE, 0), keys -> {
                    keys.forEach(key -> found.add(key.toString()));
                    if (!keys.isEmpty() && !moved.getAndSet(true)) {
                        Set<String> unseen = Servers.keys(crowded, apps.redisKey("*"));
                        unseen.removeAll(found);
                        redis.moveSlot(
                                RedisCluster.slotOf(unseen.iterator().next().getBytes(StandardCharsets.UTF_8)), quick);
                    }
                    return Pending.DONE;
                });

        assertThat(found).isEqualTo(Servers.keys(redis, apps.redisKey("*"))).hasSize(60);
    }
}
