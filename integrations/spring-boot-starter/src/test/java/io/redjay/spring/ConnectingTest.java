package io.redjay.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.spi.Credentials;
import io.redjay.spi.CredentialsProvider;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisSentinel;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.cache.CacheException;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import redis.clients.jedis.Jedis;

/** The application's {@code spring.data.redis} settings, with and without Spring Data Redis to read them. */
class ConnectingTest extends WithRedis {
    private static final String PASSWORD = "p@ss:%/word";

    @Test
    void credentialsAndTheDatabaseComeFromSettingsOrAUrl() {
        ask(jedis -> jedis.aclSetUser("shop", "on", ">" + PASSWORD, "~shop:*", "&*", "+@all"));
        ApplicationContextRunner shop = application.withPropertyValues("spring.application.name=shop");
        for (ApplicationContextRunner runner : List.of(
                shop.withPropertyValues(
                        "spring.data.redis.username=shop",
                        "spring.data.redis.password=" + PASSWORD,
                        "spring.data.redis.database=3"),
                shop.withPropertyValues(
                        "spring.data.redis.url=redis://shop:p%40ss:%25%2Fword@" + address(redis) + "/3?timeout=1s"),
                shop.withPropertyValues("spring.data.redis.database=3")
                        .withBean(CredentialsProvider.class, () -> () -> new Credentials("shop", PASSWORD)))) {
            bothWays(runner, catalog -> {
                catalog.put("tea", "green");
                assertThat(this.<String>ask(Jedis::clientList)).containsPattern("db=3 .*user=shop");
            });
        }
    }

    @Test
    void anAddressOfRedjaysOwnGetsNothingOfSpringsServer() {
        try (RedisServer springs = RedisServer.start()) {
            with(
                    on(springs)
                            .withPropertyValues(
                                    "spring.data.redis.username=nobody",
                                    "spring.data.redis.password=secret",
                                    "spring.data.redis.ssl.enabled=true",
                                    "spring.data.redis.ssl.bundle=gone",
                                    "spring.data.redis.url=not a url",
                                    "redjay.uri=" + redis.uri()),
                    catalog -> catalog.put("tea", "green"));
            assertThat(keys()).hasSize(1);
        }
    }

    @Test
    void aBadUrlIsRefusedWithoutItsPassword() {
        STARTER.withPropertyValues("spring.data.redis.url=redis://:se^cret@" + address(redis))
                .run(context -> {
                    assertThat(context).getFailure().hasMessageContaining("spring.data.redis.url must look like");
                    assertThat(Throwables.getStackTrace(context.getStartupFailure()))
                            .doesNotContain("cret");
                });
    }

    @Test
    void aServiceConnectionWinsOverTheSettings() {
        DataRedisConnectionDetails details = new DataRedisConnectionDetails() {
            @Override
            public Standalone getStandalone() {
                return Standalone.of(redis.host(), redis.port());
            }
        };
        try (RedisServer configured = RedisServer.start()) {
            with(
                    on(configured).withBean(DataRedisConnectionDetails.class, () -> details),
                    catalog -> catalog.put("tea", "green"));
        }
        assertThat(keys()).hasSize(1);
    }

    @Test
    void aClusterIsFound() {
        try (RedisCluster cluster = RedisCluster.start(1)) {
            bothWays(
                    application.withPropertyValues("spring.data.redis.cluster.nodes=" + addresses(cluster.servers())),
                    catalog -> catalog.put("tea", "green"));
            assertHolds(cluster.primaries().get(0));
        }
    }

    @Test
    void thePrimaryIsFoundThroughSentinelsOrBeforeItsReplicas() {
        try (RedisSentinel sentinel = RedisSentinel.start(1, 1)) {
            RedisServer primary = sentinel.primary();
            bothWays(
                    application.withPropertyValues(
                            "spring.data.redis.sentinel.master=main",
                            "spring.data.redis.sentinel.nodes=" + addresses(sentinel.sentinels())),
                    catalog -> catalog.put("tea", "green"));
            assertHolds(primary);
            bothWays(
                    application.withPropertyValues(
                            "spring.data.redis.masterreplica.nodes=" + addresses(sentinel.servers())),
                    catalog -> catalog.put("tea", "green"));
            assertHolds(primary);
        }
    }

    @Test
    void anSslBundleGivesTrustIdentityAndProtocolsAndMayBeRenewed(@TempDir Path folder) throws Exception {
        Path good = selfSigned(folder, "good");
        Path stranger = selfSigned(folder, "stranger");
        try (RedisServer server = RedisServer.start(
                "--tls-cert-file",
                good + ".crt",
                "--tls-key-file",
                good + ".key",
                "--tls-ca-cert-file",
                good + ".crt",
                "--tls-protocols",
                "TLSv1.3")) {
            ApplicationContextRunner bundles = application
                    .withConfiguration(AutoConfigurations.of(SslAutoConfiguration.class))
                    .withPropertyValues(bundle("good", good))
                    .withPropertyValues(bundle("stranger", stranger));
            ApplicationContextRunner secure = bundles.withPropertyValues(
                    "spring.data.redis.port=" + server.uri().getPort(), "spring.data.redis.ssl.bundle=good");
            bothWays(secure, catalog -> catalog.put("tea", "green"));
            with(
                    bundles.withPropertyValues("redjay.uri=" + server.uri(), "redjay.tls.bundle=good"),
                    catalog -> catalog.put("tea", "green"));
            assertHolds(server);

            secure.withPropertyValues("spring.ssl.bundle.pem.good.options.enabled-protocols=TLSv1.2")
                    .run(context -> assertThat(context).getFailure().hasMessageContaining("protocol_version"));

            secure.withBean(Catalog.class).run(context -> {
                DefaultSslBundleRegistry registry = context.getBean(DefaultSslBundleRegistry.class);
                registry.updateBundle("good", registry.getBundle("stranger"));
                server.killClientConnections();
                await().untilAsserted(() -> assertThatThrownBy(
                                () -> context.getBean(Catalog.class).put("tea", "green"))
                        .isInstanceOf(CacheException.class)
                        .hasMessageContaining("certificate"));
            });
        }
    }

    private static void bothWays(ApplicationContextRunner runner, Consumer<Catalog> test) {
        with(runner, test);
        with(runner.withConfiguration(AutoConfigurations.of(DataRedisAutoConfiguration.class)), test);
    }

    private void assertHolds(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            assertThat(jedis.del("redjay:items:tea")).isOne();
        }
        assertThat(keys()).isEmpty();
    }

    private static String[] bundle(String name, Path files) {
        String prefix = "spring.ssl.bundle.pem." + name;
        return new String[] {
            prefix + ".truststore.certificate=file:" + files + ".crt",
            prefix + ".keystore.certificate=file:" + files + ".crt",
            prefix + ".keystore.private-key=file:" + files + ".key"
        };
    }

    private static Path selfSigned(Path folder, String name) throws IOException, InterruptedException {
        String command = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
                + " -addext subjectAltName=IP:127.0.0.1 -subj /CN=%1$s -keyout %1$s.key -out %1$s.crt".formatted(name);
        assertThat(new ProcessBuilder(command.split(" ", -1))
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        return folder.resolve(name);
    }

    private static String addresses(List<RedisServer> servers) {
        return servers.stream().map(ConnectingTest::address).collect(Collectors.joining(","));
    }

    private static String address(RedisServer server) {
        return server.host() + ":" + server.port();
    }
}
