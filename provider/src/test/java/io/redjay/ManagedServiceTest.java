package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Apps;
import io.redjay.harness.Log;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Local servers, set up as hosted ones are. */
class ManagedServiceTest {
    @RegisterExtension
    final Log log = new Log();

    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void everythingWorksWithoutAdministrativeCommandsOrTracking() throws Exception {
        List<String> arguments = new ArrayList<>();
        for (String command : List.of("CONFIG", "KEYS", "FLUSHALL", "FLUSHDB", "DEBUG", "CLIENT", "SCRIPT")) {
            arguments.addAll(List.of("--rename-command", command, ""));
        }
        RedisServer redis = apps.own(RedisServer.start(arguments.toArray(String[]::new)));

        new Workout(apps.manager(redis.uri()), apps.manager(redis.uri())).everything();

        assertThat(log.about("CLIENT TRACKING")).as("one line for each manager").hasSize(2);
        assertThat(log.about("WARN")).hasSize(2);
    }

    @Test
    void nodesThatAnnounceHostNamesAreReachedByThemAlsoInAMigration() {
        RedisCluster redis = apps.own(RedisCluster.start(
                2, 0, "--cluster-announce-hostname", "node.invalid", "--cluster-preferred-endpoint-type", "hostname"));
        RedisServer newcomer = redis.addPrimary();
        // Only the names are given a way through, so a connection by IP address would find a closed port.
        RedisServer closed = apps.own(RedisServer.start());
        closed.kill();
        Cache<String, String> cache = apps.cache(
                URI.create("redis://node.invalid:" + redis.primaries().get(0).port()),
                "address-map=node.invalid=127.0.0.1, 127.0.0.1=" + closed,
                "defaults.on-failure=throw");
        cache.putAll(numbered(50, "v"));

        redis.beginMigration(RedisCluster.slotOf(apps.redisKey("moving").getBytes(UTF_8)), newcomer);
        cache.put("moving", "v");

        assertThat(Servers.stat(newcomer, "connected_clients")).isGreaterThan(1);
        assertThat(iterate(cache)).hasSize(51);
        cache.clear();
        try (Jedis jedis = newcomer.connect()) {
            assertThat(jedis.dbSize()).isZero();
        }
    }

    @Test
    void eachNodeIsReachedThroughItsForwardedPort() {
        RedisCluster redis = Servers.cluster();
        Map<RedisServer, FaultProxy> forwarded = new HashMap<>();
        redis.primaries().forEach(node -> forwarded.put(node, apps.own(FaultProxy.to(node))));
        String pairs = forwarded.entrySet().stream()
                .map(pair -> pair.getKey() + "=localhost:" + pair.getValue().port())
                .collect(Collectors.joining(","));
        RedisServer owner = redis.primaryOf(apps.redisKey("k1"));
        Cache<String, String> cache =
                apps.cache(forwarded.get(owner).uri(), "address-map=" + pairs, "defaults.near-cache.enabled=false");
        cache.putAll(numbered(50, "v"));
        assertThat(iterate(cache)).isEqualTo(numbered(50, "v"));

        forwarded.get(owner).close();

        assertThat(cache.get("k1")).isNull();
        assertThat(log.text())
                .contains(
                        owner + " (mapped to localhost:" + forwarded.get(owner).port() + ")");
    }
}
