package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.ChildJvm;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;

/** A single server that stops being the primary, or whose name comes to mean another server. */
class MovedServerTest {
    private static final String THROW = "defaults.on-failure=throw";

    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void aWriteThatAReplicaRefusesIsAppliedOnceWhenItIsThePrimaryAgain() throws Exception {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "timeout=20s", "max-staleness=1h");
        cache.put("k", "a");
        try (Jedis admin = redis.connect()) {
            demote(admin, apps);
            long connections = Servers.stat(redis, "total_connections_received");

            Future<String> write = apps.start(() -> cache.getAndPut("k", "b"));
            await().until(() -> received(admin) > connections + 3);
            admin.replicaofNoOne();

            assertThat(write.get()).isEqualTo("a");
            assertThat(admin.info("errorstats")).contains("READONLY");
        }
    }

    @Test
    void aServerThatStaysAReplicaIsAnOutageEvenForAClientThatOnlyReads() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "timeout=300ms", "defaults.near-cache.enabled=false");
        apps.cache(redis.uri()).put("k", "v");
        assertThat(cache.get("k")).isEqualTo("v");

        try (Jedis admin = redis.connect()) {
            demote(admin, apps);
            await().until(() -> cache.get("k") == null);
            assertThatThrownBy(() -> cache.put("k", "w"))
                    .hasMessageContaining("is a replica")
                    .hasMessageNotContaining("may or may not");
            admin.replicaofNoOne();
        }

        await().until(() -> "v".equals(cache.get("k")));
    }

    @ParameterizedTest
    @EnumSource
    @EnabledOnOs(value = OS.LINUX, disabledReason = "other systems have no 127.0.0.2 by default")
    void aHostNameThatPointsElsewhereIsFollowed(Client client, @TempDir Path folder) throws Exception {
        List<String> flags = List.of(
                "-Djdk.net.hosts.file=" + folder.resolve("hosts"),
                "-Dsun.net.inetaddr.ttl=0",
                "-XX:TieredStopAtLevel=1");

        assertThat(ChildJvm.run(Move.class, flags, client.name())).last().isEqualTo("followed");
    }

    enum Client {
        THAT_WRITES_BEFORE_THE_NAME_HAS_MOVED,
        THAT_HAS_ONLY_NEAR_HITS,
        WHOSE_OLD_SERVER_STAYS_A_PRIMARY
    }

    /** Runs in a JVM whose names come from a file. The two servers share a port, on two loopback addresses. */
    static final class Move {
        private static final String SECOND_ADDRESS = "127.0.0.2";

        public static void main(String[] arguments) throws Exception {
            Apps apps = new Apps();
            try {
                run(Client.valueOf(arguments[0]), apps);
            } finally {
                apps.afterEach(null);
            }
            System.out.println("followed");
        }

        private static void run(Client client, Apps apps) throws Exception {
            RedisServer old = apps.own(RedisServer.start());
            RedisServer next = apps.own(RedisServer.start());
            apps.cache(old.uri()).put("k", "old");
            apps.cache(next.uri()).put("k", "new");
            Jedis oldAdmin = apps.own(old.connect());
            Jedis nextAdmin = apps.own(next.connect());
            nextAdmin.configSet("bind", SECOND_ADDRESS);
            nextAdmin.configSet("port", Integer.toString(old.port()));
            point(old.host());
            Cache<String, String> cache =
                    apps.cache(URI.create("redis://primary.test:" + old.port()), THROW, "timeout=20s");
            assertThat(cache.get("k")).isEqualTo("old");

            switch (client) {
                case THAT_WRITES_BEFORE_THE_NAME_HAS_MOVED -> {
                    demote(oldAdmin, apps);
                    long connections = received(oldAdmin);
                    Future<String> write = apps.start(() -> cache.getAndPut("k", "newer"));
                    await().until(() -> received(oldAdmin) > connections + 3);
                    point(SECOND_ADDRESS);
                    assertThat(write.get()).isEqualTo("new");
                }
                case THAT_HAS_ONLY_NEAR_HITS -> {
                    point(SECOND_ADDRESS);
                    demote(oldAdmin, apps);
                    await().atMost(Duration.ofSeconds(1)).until(() -> "new".equals(cache.get("k")));
                }
                case WHOSE_OLD_SERVER_STAYS_A_PRIMARY -> {
                    point(SECOND_ADDRESS);
                    await().atMost(Duration.ofSeconds(3)).until(() -> "new".equals(cache.get("k")));
                }
            }
            assertThat(cache.get("k")).startsWith("new");
            nextAdmin.del(apps.redisKey("k"));
            await().until(() -> cache.get("k") == null);
        }

        private static void point(String address) throws IOException {
            Path hosts = Path.of(System.getProperty("jdk.net.hosts.file"));
            Path draft = Files.writeString(hosts.resolveSibling("draft"), address + " primary.test\n");
            Files.move(draft, hosts, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** The server keeps its data, since its new primary is gone. */
    private static void demote(Jedis server, Apps apps) {
        RedisServer gone = apps.own(RedisServer.start());
        gone.kill();
        server.replicaof(gone.host(), gone.port());
    }

    private static long received(Jedis server) {
        return Long.parseLong(server.info("stats").replaceFirst("(?s).*total_connections_received:(\\d+).*", "$1"));
    }
}
