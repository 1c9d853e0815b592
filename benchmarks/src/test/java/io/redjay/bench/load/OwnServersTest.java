package io.redjay.bench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.redjay.bench.contenders.Address;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.study.Refusal;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class OwnServersTest {
    private static final String PREFIX = "redjay-bench-0123456789ab-";
    private static final List<String> LOOK_ALIKES = List.of(
            "redjay-bench-0123456789ab",
            "redjay-bench-0123456789abc-c0:bench:1",
            "redjay-bench-0123456789aa-c0:bench:1",
            "x" + PREFIX,
            "{" + PREFIX + "c0}",
            "c0:bench:1");

    @AutoClose
    private static final RedisServer SERVER = RedisServer.start();

    @AutoClose
    private final Jedis admin = SERVER.connect();

    @BeforeEach
    void allowOnlyThePrefix() {
        admin.flushAll();
        admin.aclLogReset();
        admin.aclSetUser(
                "bench",
                "reset",
                "on",
                ">p@ss w:rd/+",
                "~" + PREFIX + "*",
                // Redisson names this key to its scripts, and must not make it.
                "~redisson__cache_updates_log:" + PREFIX + "*",
                "allchannels",
                "+@all",
                "-keys",
                "-config",
                "-flushall",
                "-flushdb");
    }

    @Test
    void everyClientStaysUnderThePrefixAndNothingRemains() throws Exception {
        admin.select(3);
        LOOK_ALIKES.forEach(key -> admin.set(key, "theirs"));

        try (OwnServers servers = new OwnServers(asUser("p%40ss%20w%3Ard%2F+"), PREFIX)) {
            // Jedis's cache refuses some of the servers that the tests run on.
            for (Client client : List.of(Client.REDJAY, Client.JEDIS, Client.LETTUCE, Client.REDISSON_LOCAL_MAP)) {
                long before = admin.dbSize();
                run(new Load(1, 20, 8, 10, 50, 50), client, servers, 100);
                assertThat(admin.dbSize()).as("keys after %s", client).isGreaterThan(before);
            }
        }

        assertThat(admin.keys("*")).containsExactlyInAnyOrderElementsOf(LOOK_ALIKES);
        assertThat(admin.mget(LOOK_ALIKES.toArray(String[]::new))).containsOnly("theirs");
        // Redisson tells a cluster from a single server by naming test1 and test2 to a script that uses neither.
        assertThat(admin.aclLog()).allMatch(denial -> denial.getObject().equals("test1"));
    }

    @Test
    void reachesTheHitRateThatWasAskedFor() throws Exception {
        try (OwnServers servers = new OwnServers(Address.parse(SERVER.uri().toString()), PREFIX)) {
            Workload calls = run(new Load(1, 1_000, 8, 10, 100, 70), Client.REDJAY, servers, 5_000);

            assertThat(calls.extras().get(MixedCalls.HIT_RATE)).isCloseTo(70, within(8.0));
        }
    }

    @Test
    void cleansEveryPrimaryOfACluster() {
        try (RedisCluster cluster = RedisCluster.start(3)) {
            IntStream.range(0, 50).forEach(n -> set(cluster, PREFIX + n));
            LOOK_ALIKES.forEach(key -> set(cluster, key));
            OwnServers servers = new OwnServers(
                    Address.parse(cluster.primaries().get(0).uri().toString()), PREFIX);

            assertThat(servers.isCluster()).isTrue();
            assertThat(servers.removeKeys()).isEqualTo(50);
            assertThat(cluster.primaries().stream().flatMap(primary -> {
                        try (Jedis jedis = primary.connect()) {
                            return jedis.keys("*").stream();
                        }
                    }))
                    .containsExactlyInAnyOrderElementsOf(LOOK_ALIKES);
        }
    }

    @Test
    void refusesAWrongPasswordWithoutRepeatingIt() {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> new OwnServers(asUser("hunter2"), PREFIX))
                .withMessageContaining("WRONGPASS")
                .withMessageNotContaining("hunter2");
    }

    @Test
    void refusesAUserWhoCouldNotCleanUp() {
        admin.aclSetUser("bench", "-scan");

        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> new OwnServers(asUser("p%40ss%20w%3Ard%2F+"), PREFIX))
                .withMessageContaining("scan");
    }

    @Test
    void refusesAPrefixThatIsNotARuns() {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> new OwnServers(Address.parse(SERVER.uri().toString()), "redjay-bench-"));
    }

    @Test
    void refusesALoadThatWouldMakeRedisEvict() {
        OwnServers servers = new OwnServers(Address.parse(SERVER.uri().toString()), PREFIX);
        admin.configSet("maxmemory", "50mb");
        try {
            servers.checkRoomFor(4, 5_000_000);
            assertThatExceptionOfType(Refusal.class)
                    .isThrownBy(() -> servers.checkRoomFor(4, 20_000_000))
                    .withMessageContaining("maxmemory");
        } finally {
            admin.configSet("maxmemory", "0");
        }
    }

    private static Address asUser(String password) {
        return Address.parse("redis://bench:" + password + "@" + SERVER.host() + ":" + SERVER.port() + "/3");
    }

    private static Workload run(Load load, Client client, OwnServers servers, int calls) throws Exception {
        Stage stage = new Stage(servers.uri(), PREFIX + client, 1, false);
        try (AutoCloseable closing = stage::close) {
            Workload workload = new MixedCalls(load, client, stage);
            LongStream.range(0, calls).forEach(workload.operation(0)::run);
            return workload;
        }
    }

    private static void set(RedisCluster cluster, String key) {
        try (Jedis jedis = cluster.primaryOf(key).connect()) {
            jedis.set(key, "any");
        }
    }
}
