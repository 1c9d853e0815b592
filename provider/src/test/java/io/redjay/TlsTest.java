package io.redjay;

import static io.redjay.harness.Entries.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Certificates;
import io.redjay.harness.Log;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisSentinel;
import io.redjay.testkit.RedisServer;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
    private static Certificates authority;
    private static Certificates stranger;
    private static KeyStore trusted;
    /** Asks for a client certificate. */
    private static RedisServer strict;
    /** Asks for none, and has one for the name cache.test alone. */
    private static RedisServer named;

    @RegisterExtension
    final Log log = new Log();

    @RegisterExtension
    final Apps apps = new Apps();

    @BeforeAll
    static void issueCertificates(@TempDir Path ours, @TempDir Path theirs) throws Exception {
        authority = new Certificates(ours);
        authority.issue("server", Certificates.EC, "IP:127.0.0.1");
        authority.issue("named", Certificates.EC, "DNS:cache.test");
        authority.issue("client", Certificates.EC, "DNS:client.test");
        authority.issue("rsa", "rsa:2048", "DNS:client.test");
        authority.openssl("ec -in client.key -out sec1.key");
        authority.openssl("pkey -in rsa.key -traditional -out pkcs1.key");
        authority.openssl("pkcs8 -topk8 -in client.key -out encrypted.key -passout pass:key-secret");
        authority.openssl("pkcs12 -export -in client.crt -inkey client.key -out client.p12 -passout pass:key-secret");
        authority.openssl("x509 -in ca.crt -outform der -out ca.der");
        stranger = new Certificates(theirs);
        stranger.issue("client", Certificates.EC, "DNS:client.test");
        join(ours.resolve("both.pem"), ours.resolve("client.key"), ours.resolve("client.crt"));
        join(ours.resolve("bundle.pem"), theirs.resolve("ca.crt"), ours.resolve("ca.crt"));
        for (String type : List.of("jks", "pkcs12")) {
            trusted = KeyStore.getInstance(type);
            trusted.load(null, null);
            try (InputStream in = Files.newInputStream(ours.resolve("ca.crt"));
                    OutputStream out = Files.newOutputStream(ours.resolve("ca." + type))) {
                trusted.setCertificateEntry(
                        "ca", CertificateFactory.getInstance("X.509").generateCertificate(in));
                trusted.store(out, "store-secret".toCharArray());
            }
        }
        strict = RedisServer.start(authority.serverArguments("server"));
        named = RedisServer.start(authority.serverArguments("named", "--tls-auth-clients", "no"));
    }

    @AfterAll
    static void stopServers() {
        strict.close();
        named.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"single server", "cluster", "Sentinel"})
    void everyKindOfConnectionUsesTlsAndAClientCertificate(String kind) {
        String[] arguments = authority.serverArguments("server");
        RedisDeployment redis = switch (kind) {
            case "cluster" -> apps.own(RedisCluster.start(2, 0, arguments));
            case "Sentinel" -> apps.own(RedisSentinel.start(0, 1, List.of(arguments), List.of(arguments)));
            default -> strict;
        };
        String[] settings = settings("trust-store=ca.crt key-store=both.pem");
        Workout workout = new Workout(apps.manager(redis.uri(), settings), apps.manager(redis.uri(), settings));

        workout.entries();
        workout.listeners();

        assertThat(redis.uri().getScheme()).startsWith("rediss");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "trust-store=bundle.pem key-store=client.crt private-key=client.key",
                "trust-store=ca.der key-store=client.crt private-key=sec1.key",
                "trust-store=ca.jks key-store=rsa.crt private-key=pkcs1.key",
                "trust-store=ca.crt key-store=rsa.crt private-key=rsa.key",
                "trust-store=ca.crt key-store=client.crt private-key=encrypted.key key-store-password=key-secret",
                "trust-store=ca.pkcs12 trust-store-password=store-secret key-store=client.p12"
                        + " key-store-password=key-secret"
            })
    void filesAreReadInEachCommonForm(String files) {
        assertWorks(apps.manager(strict.uri(), settings(files)));
    }

    @Test
    void aFileMayBeGivenAsAUrlOrAsItsText() throws Exception {
        String text = Files.readString(Path.of(authority.path("both.pem")));

        assertWorks(apps.manager(
                strict.uri(),
                "tls.trust-store=" + Path.of(authority.path("ca.crt")).toUri(),
                "tls.key-store=" + text.replace("\n", "\\n")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key-store=both.pem                                          | its issuer must be in redjay.tls.trust-store
            trust-store=ca.crt                                          | redjay.tls.key-store
            trust-store=missing.pem                                     | redjay.tls.trust-store: no such file
            trust-store=client.key                                      | no BEGIN CERTIFICATE
            trust-store=client.ext                                      | not PEM, PKCS12 or JKS
            trust-store=ca.pkcs12                                       | set redjay.tls.trust-store-password
            trust-store=ca.pkcs12 trust-store-password=wrong-secret     | trust-store-password does not open it
            key-store=client.p12 key-store-password=wrong-secret        | key-store-password does not open it
            key-store=client.crt private-key=encrypted.key              | key-store-password does not open it
            key-store=ca.jks key-store-password=store-secret            | holds no private key
            key-store=client.crt                                        | name it in redjay.tls.private-key
            key-store=client.crt private-key=server.key                 | does not belong
            key-store=client.crt private-key=pkcs1.key                  | does not belong
            private-key=client.key                                      | needs its certificate
            """)
    void aMistakeInTheFilesIsNamed(String files, String reason) {
        assertRefused(reason, strict.uri(), settings(files));
    }

    /** The server's alert races with the reset that follows it. */
    @RepeatedTest(10)
    void aClientCertificateThatIsNotTrustedIsAlwaysAnError() {
        assertRefused(
                "redjay.tls.key-store",
                strict.uri(),
                "tls.trust-store=" + authority.path("ca.crt"),
                "tls.key-store=" + stranger.path("client.crt"),
                "tls.private-key=" + stranger.path("client.key"));
    }

    @Test
    void theCertificateMustNameTheHost() {
        String trust = "tls.trust-store=" + authority.path("ca.crt");
        URI byName = URI.create("rediss://cache.test:" + named.uri().getPort());

        assertRefused("It must name that host", named.uri(), trust);
        assertRefused("It must name that host", named.uri(), trust, "tls.server-name=other.test");
        assertRefused("its issuer must be", named.uri(), "tls.verify-host-name=false");
        assertWorks(apps.manager(named.uri(), trust, "tls.server-name=cache.test"));
        assertWorks(apps.manager(named.uri(), trust, "tls.verify-host-name=false"));
        assertWorks(apps.manager(byName, trust, "address-map=cache.test=127.0.0.1"));
    }

    @Test
    void aContextGivenInCodeIsUsedAndItsHostNamesAreVerifiedToo() throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);

        assertWorks(apps.manager(named.uri(), Map.of("tls.context", context), "tls.server-name=cache.test"));
        assertThatThrownBy(() -> apps.manager(named.uri(), Map.of("tls.context", context)))
                .hasMessageContaining("It must name that host");
    }

    @Test
    void newConnectionsUseARenewedCertificateButNotAHalfWrittenOne(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("client.pem");
        Files.copy(Path.of(authority.path("both.pem")), file);
        RedisServer redis = apps.own(RedisServer.start(authority.serverArguments("server")));
        Cache<String, String> cache = apps.cache(
                redis.uri(),
                "tls.trust-store=" + authority.path("ca.crt"),
                "tls.key-store=" + file,
                "defaults.on-failure=throw");
        cache.put("k", "v");

        Files.copy(Path.of(stranger.path("client.crt")), file, StandardCopyOption.REPLACE_EXISTING);
        redis.killClientConnections();
        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(log.about("A TLS file has changed")).hasSize(1);

        apps.plain(redis, "k", jedis -> jedis.configSet("tls-ca-cert-file", stranger.path("ca.crt")));
        redis.killClientConnections();
        await().untilAsserted(
                        () -> assertThatThrownBy(() -> cache.get("k")).hasMessageContaining("redjay.tls.key-store"));

        join(file, Path.of(stranger.path("client.crt")), Path.of(stranger.path("client.key")));
        await().ignoreExceptions().until(() -> "v".equals(cache.get("k")));
    }

    @Test
    void theWrongSchemeIsNamed() {
        Cache<String, String> withoutTls =
                apps.cache(URI.create("redis://127.0.0.1:" + strict.uri().getPort()));
        assertThatThrownBy(() -> withoutTls.put("k", "v")).hasMessageContaining("rediss://");

        // Redis answers the TLS greeting or waits for more, as its random bytes happen to hold a line break or not.
        await().untilAsserted(() -> assertThatThrownBy(
                        () -> apps.cache(URI.create("rediss://" + Servers.single()), "timeout=300ms")
                                .put("k", "v"))
                .hasMessageContainingAll("TLS", "redis://"));
        assertRefused("would connect without TLS", Servers.single().uri(), settings("trust-store=ca.crt"));
    }

    @Test
    void aWriteThatAFrozenServerHoldsUpBlocksNeitherTheTimerNorTheManagersClose() throws Exception {
        RedisServer redis = apps.own(RedisServer.start(authority.serverArguments("server")));
        String[] settings = settings("trust-store=ca.crt key-store=both.pem");
        CacheManager hasty = apps.manager(redis.uri(), Map.of("timeout", "500ms"), settings);
        CacheManager patient = apps.manager(redis.uri(), Map.of("timeout", "1m"), settings);
        Cache<String, byte[]> timesOut = warmedUp(hasty);
        Cache<String, byte[]> isClosed = warmedUp(patient);
        byte[] moreThanTheBuffersHold = noise(30 << 20, 1);
        redis.freeze();

        Future<?> first = apps.start(() -> timesOut.put("k", moreThanTheBuffersHold));
        Future<?> second = apps.start(() -> isClosed.put("k", moreThanTheBuffersHold));
        assertThatThrownBy(() -> first.get(5, TimeUnit.SECONDS)).hasMessageContaining("did not answer within 500 ms");
        apps.start(patient::close).get(1, TimeUnit.SECONDS);
        assertThatThrownBy(() -> second.get(1, TimeUnit.SECONDS)).hasCauseInstanceOf(CacheException.class);

        redis.thaw();
        await().atMost(Duration.ofSeconds(3)).ignoreExceptions().until(() -> timesOut.putIfAbsent("new", new byte[1]));
    }

    private static Cache<String, byte[]> warmedUp(CacheManager manager) {
        Cache<String, byte[]> cache = manager.createCache(
                Apps.CACHE, new RedjayConfiguration<String, byte[]>().setTypes(String.class, byte[].class));
        await().ignoreExceptions().untilAsserted(() -> cache.put("k", noise(100_000, 2)));
        return cache;
    }

    /** Turns {@code trust-store=ca.crt} into the setting for that file of the authority's. */
    private static String[] settings(String files) {
        return Stream.of(files.split(" ", -1))
                .map(setting -> setting.split("=", 2))
                .map(pair ->
                        "tls." + pair[0] + "=" + (pair[0].endsWith("password") ? pair[1] : authority.path(pair[1])))
                .toArray(String[]::new);
    }

    private static void join(Path target, Path first, Path second) throws Exception {
        Files.writeString(target, Files.readString(first) + Files.readString(second));
    }

    private static void assertWorks(CacheManager manager) {
        Cache<String, String> cache = manager.createCache(Apps.CACHE, Apps.strings());
        cache.put("k", "v");
        assertThat(cache.getAndRemove("k")).isEqualTo("v");
    }

    private void assertRefused(String reason, URI uri, String... settings) {
        assertThatThrownBy(() -> apps.manager(uri, settings))
                .isExactlyInstanceOf(CacheException.class)
                .hasMessageContaining(reason)
                .satisfies(e -> assertThat(getStackTrace(e)).doesNotContain("-secret"));
    }
}
