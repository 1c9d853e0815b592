package io.redjay.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.exceptions.JedisConnectionException;

class RedisServerTest {

    @Test
    void keepsItsDataButNotItsScriptsThroughAnOrderlyRestart() {
        try (RedisServer server = RedisServer.start()) {
            String script;
            try (Jedis jedis = server.connect()) {
                jedis.set("k", "v");
                script = jedis.scriptLoad("return 1");
            }

            server.restartWithData();

            try (Jedis jedis = server.connect()) {
                assertThat(jedis.get("k")).isEqualTo("v");
                assertThat(jedis.scriptExists(script)).isFalse();
            }
        }
    }

    @Test
    void forgetsItsScriptsOnRequest() {
        try (RedisServer server = RedisServer.start();
                Jedis jedis = server.connect()) {
            String script = jedis.scriptLoad("return 1");

            server.flushScripts();

            assertThat(jedis.scriptExists(script)).isFalse();
        }
    }

    @Test
    void listensOnLoopbackOnlyAndPersistsNothing() {
        try (RedisServer server = RedisServer.start();
                Jedis jedis = server.connect()) {
            assertThat(jedis.configGet("bind", "save", "appendonly"))
                    .containsEntry("bind", "127.0.0.1")
                    .containsEntry("save", "")
                    .containsEntry("appendonly", "no");
            assertThat(server.uri()).hasScheme("redis").hasHost("127.0.0.1").hasPort(server.port());
            assertThat(jedis.info("server")).contains("process_id:" + server.pid() + "\r\n");
        }
    }

    @Test
    void isItsOwnOnlyPrimary() {
        try (RedisServer server = RedisServer.start();
                Jedis jedis = server.connect()) {
            jedis.set("k", "v");
            server.flushAll();

            assertThat(jedis.dbSize()).isZero();
            assertThat(server.primaries())
                    .containsExactly(server.primaryOf("k"))
                    .containsExactly(server);
        }
    }

    @Test
    void passesArgumentsOnUntouchedByTheShell() {
        try (RedisServer server = RedisServer.start("--maxmemory", "10mb", "--requirepass", "a $b 'c' *");
                Jedis jedis = server.connect()) {
            assertThat(jedis.configGet("maxmemory", "requirepass"))
                    .containsEntry("maxmemory", "10485760")
                    .containsEntry("requirepass", "a $b 'c' *");
        }
    }

    @Test
    void quotesTheServerWhenItRejectsAnArgument() {
        assertThatIllegalStateException()
                .isThrownBy(() -> RedisServer.start("--maxmemory", "plenty"))
                .withMessageContaining("must be a memory value");
    }

    @Test
    void refusesArgumentsThatWouldTakeTheServerOutOfItsCare() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RedisServer.start("--daemonize", "yes"))
                .withMessageContaining("--daemonize");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RedisServer.start("maxmemory", "10mb"))
                .withMessageContaining("begin with an option");
    }

    @Test
    void triesAnotherPortAfterLosingTheRaceForOne() throws IOException {
        try (ServerSocket winner = new ServerSocket()) {
            winner.bind(Ports.address(0));
            AtomicInteger attempts = new AtomicInteger();

            try (RedisServer server = RedisServer.start(
                            ServerCommand.of(false),
                            () -> attempts.getAndIncrement() == 0 ? winner.getLocalPort() : Ports.reserve());
                    Jedis jedis = server.connect()) {
                assertThat(server.port()).isNotEqualTo(winner.getLocalPort());
                assertThat(jedis.ping()).isEqualTo("PONG");
            }
        }
    }

    @Test
    void answersNothingWhileFrozenAndKeepsItsData() {
        try (RedisServer server = RedisServer.start();
                Jedis before = server.connect()) {
            before.set("k", "v");

            server.freeze();
            assertThatThrownBy(() -> {
                        try (Jedis during = server.connect(Duration.ofMillis(200))) {
                            during.ping();
                        }
                    })
                    .hasRootCauseInstanceOf(SocketTimeoutException.class);

            server.thaw();
            assertThat(before.get("k")).isEqualTo("v");
        }
    }

    @Test
    void isGoneWhenKillReturnsEvenIfFrozen() {
        try (RedisServer server = RedisServer.start()) {
            server.freeze();
            server.kill();

            assertThat(server.isRunning()).isFalse();
            assertThat(ProcessHandle.of(server.pid())).isEmpty();
            assertThatIllegalStateException().isThrownBy(server::freeze).withMessageContaining("not running");
            server.thaw();
            server.kill();
        }
    }

    @Test
    void restartsEmptyOnTheSamePort() {
        try (RedisServer server = RedisServer.start("--maxmemory", "10mb")) {
            Path firstDirectory = directoryOf(server);
            long firstPid = server.pid();
            try (Jedis jedis = server.connect()) {
                jedis.set("k", "v");
                jedis.save();
            }

            server.restart();

            try (Jedis jedis = server.connect()) {
                assertThat(jedis.dbSize()).isZero();
                assertThat(jedis.configGet("maxmemory")).containsValue("10485760");
            }
            assertThat(server.pid()).isNotEqualTo(firstPid);
            assertThat(firstDirectory).doesNotExist();
        }
    }

    @Test
    void restartsAfterExitingByItself() {
        try (RedisServer server = RedisServer.start()) {
            try (Jedis jedis = server.connect()) {
                jedis.shutdown();
            }
            await().until(() -> !server.isRunning());

            server.restart();

            assertThat(server.isRunning()).isTrue();
        }
    }

    @Test
    void killsClientsAndSubscribersButNotReplicas() {
        try (RedisServer primary = RedisServer.start();
                RedisServer replica = RedisServer.start("--replicaof", primary.host(), "" + primary.port());
                Jedis client = primary.connect();
                Jedis subscriber = primary.connect()) {
            subscriber.sendCommand(Protocol.Command.SUBSCRIBE, "news");
            await().until(() -> client.info("replication").contains("state=online"));
            String link = replicationLinkOf(primary);

            primary.killClientConnections();

            assertThatThrownBy(client::ping).isInstanceOf(JedisConnectionException.class);
            assertThatThrownBy(subscriber::ping).isInstanceOf(JedisConnectionException.class);
            assertThat(replicationLinkOf(primary)).startsWith("id=").isEqualTo(link);
        }
    }

    @Test
    void leavesNothingAfterClosingFrozenOnAnInterruptedThread() {
        RedisServer server = RedisServer.start();
        Path directory = directoryOf(server);
        ProcessHandle process = ProcessHandle.of(server.pid()).orElseThrow();
        ProcessHandle supervisor = process.parent().orElseThrow();
        server.freeze();

        Thread.currentThread().interrupt();
        server.close();
        server.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(process.isAlive()).isFalse();
        assertThat(supervisor.isAlive()).isFalse();
        assertThat(directory).doesNotExist();
        assertThatIllegalStateException().isThrownBy(server::restart).withMessageContaining("closed");
    }

    private static Path directoryOf(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            return Path.of(jedis.configGet("dir").get("dir"));
        }
    }

    private static String replicationLinkOf(RedisServer primary) {
        try (Jedis jedis = primary.connect()) {
            return jedis.clientList(ClientType.REPLICA).split(" ", 2)[0];
        }
    }
}
