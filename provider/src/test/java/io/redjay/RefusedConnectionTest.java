package io.redjay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Log;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/** A server that will not have us is an error whenever it comes, and never a run of misses. */
class RefusedConnectionTest {
    @RegisterExtension
    final Log log = new Log();

    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void aPasswordThatBecomesWrongFailsReadsUntilItIsRightAgain() {
        RedisServer redis = apps.own(RedisServer.start("--requirepass", "old-secret"));
        Cache<String, String> cache = apps.cache(
                URI.create("redis://:old-secret@" + redis), Apps.strings().setStatisticsEnabled(true));
        cache.put("k", "v");
        assertThat(cache.get("k")).isEqualTo("v");

        try (Jedis admin = redis.connect()) {
            admin.configSet("requirepass", "new-secret");
            admin.sendCommand(() -> "CLIENT".getBytes(UTF_8), "KILL", "TYPE", "normal");
            await().untilAsserted(() -> assertRefused(() -> cache.get("k"), "WRONGPASS"));
            admin.configSet("requirepass", "old-secret");
        }

        await().ignoreExceptions().until(() -> "v".equals(cache.get("k")));
        assertThat(log.about(redis)).hasSize(2);
        assertThat(log.text() + ManagementFactory.getPlatformMBeanServer().queryNames(null, null))
                .doesNotContain("-secret");
    }

    @Test
    void aServerThatFirstAppearsAfterTheStartAndRefusesUsFailsReads() {
        RedisServer redis = apps.own(RedisServer.start("--requirepass", "right-secret"));
        redis.kill();
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> cache = apps.cache(redis.uri(), database.readThrough(), "password=wrong-secret");
        assertThat(cache.get("k")).isNull();

        redis.restart();

        await().untilAsserted(() -> assertRefused(() -> cache.get("k"), "redjay.password"));
        assertThat(log.about(redis))
                .satisfiesExactly(
                        outage -> assertThat(outage).contains("is unavailable"),
                        refusal -> assertThat(refusal).contains("ERROR", "WRONGPASS"));
    }

    /** The testkit runs no server that is too old, so these are their answers to {@code HELLO}, with ; for CRLF. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            %2;$6;server;$5;redis;$7;version;$5;6.2.6;                                            | version 6.2.6
            -ERR unknown command `HELLO`, with args: `AUTH`, `my-secret`;$19;redis_version:5.0.7; | version 5.0.7
            -ERR invalid password;                                                                | redjay.password
            -DENIED not with my-secret;                                                           | DENIED
            HTTP/1.1 400 Bad Request;;                                                            | Redis's protocol
            """)
    void anUnsupportedServerIsNamed(String answer, String reason) throws IOException {
        ServerSocket server = apps.own(new ServerSocket(0, 10, InetAddress.getLoopbackAddress()));
        var _ = apps.start(() -> {
            while (true) {
                Socket client = apps.own(server.accept());
                client.getOutputStream().write(answer.replace(";", "\r\n").getBytes(UTF_8));
            }
        });

        assertRefused(() -> apps.manager(URI.create("redis://:my-secret@localhost:" + server.getLocalPort())), reason);
        assertThat(log.text()).doesNotContain("-secret");
    }

    private static void assertRefused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call)
                .isExactlyInstanceOf(CacheException.class)
                .hasMessageContaining(reason)
                .satisfies(e -> assertThat(getStackTrace(e)).doesNotContain("-secret"));
    }
}
