package io.redjay.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class FaultProxyTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(server);

    @AutoClose
    private final Jedis direct = server.connect();

    @Test
    void passesOnMoreThanItCanHoldUnchanged() {
        byte[] value = new byte[24 << 20];
        new Random(1).nextBytes(value);
        try (Jedis jedis = new Jedis(proxy.uri(), 30_000)) {
            jedis.set(new byte[] {1}, value);

            assertThat(Arrays.mismatch(jedis.get(new byte[] {1}), value)).isNegative();
        }
    }

    @Test
    void holdsBothWaysWhileSilentAndLosesNothing() throws IOException {
        try (Client client = new Client()) {
            client.send("BLPOP queue 0");
            await().until(() -> direct.info("clients").contains("blocked_clients:1"));

            proxy.silence();
            direct.rpush("queue", "item");
            client.send("SET k v");

            client.assertHearsNothing();
            assertThat(direct.exists("k")).isFalse();

            proxy.resume();
            assertThat(client.replies.lines().limit(6)).containsExactly("*2", "$5", "queue", "$4", "item", "+OK");
        }
    }

    @Test
    void acceptsNewConnectionsWhileSilent() throws IOException {
        proxy.silence();
        try (Client client = new Client()) {
            client.send("PING");
            client.assertHearsNothing();

            proxy.resume();
            assertThat(client.replies.readLine()).isEqualTo("+PONG");
        }
    }

    @Test
    void hidesTheDeathOfTheServerWhileSilent() throws IOException {
        try (Client client = new Client()) {
            client.ping();

            proxy.silence();
            server.kill();
            client.assertHearsNothing();

            proxy.resume();
            assertThat(client.replies.readLine()).isNull();
        }
    }

    @Test
    void letsACommandTakeEffectWhileItsReplyIsHeld() throws IOException {
        try (Client client = new Client()) {
            proxy.holdReplies();
            client.send("INCR n");

            await().until(() -> direct.exists("n"));
            client.assertHearsNothing();

            proxy.resume();
            assertThat(client.replies.readLine()).isEqualTo(":1");
        }
    }

    @Test
    void cutsBothEndsDropsHeldBytesAndAcceptsAgain() throws IOException {
        try (Client client = new Client()) {
            proxy.holdReplies();
            client.send("INCR n");
            await().until(() -> direct.exists("n"));

            proxy.cutConnections();
            proxy.resume();

            assertThat(client.replies.readLine()).isNull();
            await().until(() -> direct.clientList().lines().count() == 1);
        }
        try (Client client = new Client()) {
            client.ping();
        }
    }

    @Test
    void delaysPacketsSideBySide() throws IOException {
        Duration oneWay = Duration.ofMillis(250);
        int packetsOfData = 64;
        direct.set("large", "x".repeat(packetsOfData << 16));
        proxy.delay(oneWay);
        try (Client client = new Client()) {
            long start = System.nanoTime();
            client.send("GET large");
            assertThat(client.replies.lines().limit(2).toList()).hasSize(2);

            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .isBetween(oneWay.multipliedBy(2), oneWay.multipliedBy(packetsOfData / 2));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> proxy.delay(oneWay.negated()));
    }

    @Test
    void reachesTheServerAgainAfterARestart() throws IOException {
        server.kill();
        try (Client client = new Client()) {
            assertThat(client.replies.readLine()).isNull();
        }

        server.restart();
        try (Client client = new Client()) {
            client.ping();
        }
    }

    @Test
    void leavesNoThreadAfterClosingWhileSilent() throws IOException {
        try (Client client = new Client()) {
            client.ping();
            proxy.silence();

            proxy.close();

            assertThat(client.replies.readLine()).isNull();
            await().until(() -> Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().startsWith("redjay-testkit-proxy-" + proxy.port())));
        }
    }

    /** A bare socket, because Jedis discards a connection after a time-out. */
    private final class Client implements AutoCloseable {
        private static final int PATIENCE_MILLIS = 20_000;

        final Socket socket = new Socket(proxy.host(), proxy.port());
        final BufferedReader replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));

        Client() throws IOException {
            socket.setSoTimeout(PATIENCE_MILLIS);
        }

        void send(String command) throws IOException {
            socket.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
        }

        void ping() throws IOException {
            send("PING");
            assertThat(replies.readLine()).isEqualTo("+PONG");
        }

        void assertHearsNothing() throws IOException {
            socket.setSoTimeout(200);
            assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(replies::readLine);
            socket.setSoTimeout(PATIENCE_MILLIS);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
