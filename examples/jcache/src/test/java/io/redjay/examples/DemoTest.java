package io.redjay.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

class DemoTest {
    private static final String PASSWORD = "s3cret";

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @Test
    void runsOnItsOwnCluster() {
        assertDemo(0, "Every check passed");
    }

    @Test
    void leavesTheUsersServerAsItFoundIt() {
        try (RedisServer server = RedisServer.start()) {
            onEach(server, jedis -> jedis.set("redjay:products:sku-42", "the user's own"));

            assertDemo(0, "Every check passed", "--uri", uriOfNewUser(server, "+@all"));

            assertThat(onEach(server, Jedis::dbSize)).containsExactly(1L);
            assertThat(onEach(server, jedis -> jedis.get("redjay:products:sku-42")))
                    .containsExactly("the user's own");
        }
    }

    @Test
    void leavesNothingInTheUsersCluster() {
        try (RedisCluster cluster = RedisCluster.start(3)) {
            assertDemo(0, "Every check passed", "--uri=" + uriOfNewUser(cluster, "+@all"));

            assertThat(onEach(cluster, Jedis::dbSize)).containsOnly(0L);
        }
    }

    @Test
    void cleansUpAfterAFailure() {
        try (RedisServer server = RedisServer.start()) {
            // Without DEL the tour fails in its fourth step, when all the products are in Redis.
            assertDemo(1, "The demo failed", "--uri", uriOfNewUser(server, "-del"));

            assertThat(output.toString(UTF_8)).contains("each under a Redis key");
            assertThat(onEach(server, Jedis::dbSize)).containsOnly(0L);
        }
    }

    @Test
    void reportsARefusedPasswordWithoutPrintingIt() {
        try (RedisServer server = RedisServer.start()) {
            assertDemo(1, "WRONGPASS", "--uri", uriOfNewUser(server, "off"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"redis://:s3cret@localhost:1", "--uri redis://:s3cret^@localhost:1", "--uri :s3cret@localhost:1"
            })
    void explainsBadArgumentsWithoutRepeatingThem(String arguments) {
        assertDemo(2, "Usage", arguments.split(" "));
    }

    private void assertDemo(int status, String message, String... arguments) {
        PrintStream out = new PrintStream(output, true, UTF_8);
        int actual = Demo.run(arguments, out, out);
        assertThat(output.toString(UTF_8)).contains(message).doesNotContain(PASSWORD);
        assertThat(actual).isEqualTo(status);
    }

    private static String uriOfNewUser(RedisDeployment redis, String lastRule) {
        onEach(redis, jedis -> jedis.aclSetUser("shop", "on", ">" + PASSWORD, "~*", "&*", "+@all", lastRule));
        return redis.uri().toString().replace("://", "://shop:" + PASSWORD + "@");
    }

    private static <T> List<T> onEach(RedisDeployment redis, Function<Jedis, T> command) {
        return redis.primaries().stream()
                .map(primary -> {
                    try (Jedis jedis = primary.connect()) {
                        return command.apply(jedis);
                    }
                })
                .toList();
    }
}
