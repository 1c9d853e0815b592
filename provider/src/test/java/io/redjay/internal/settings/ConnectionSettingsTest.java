package io.redjay.internal.settings;

import static io.redjay.internal.settings.Loads.properties;
import static io.redjay.internal.settings.Loads.refusal;
import static io.redjay.internal.settings.Loads.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.internal.settings.ServerAddress.Endpoint;
import io.redjay.spi.Credentials;
import io.redjay.spi.CredentialsProvider;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Properties;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionSettingsTest {
    private static final URI TLS = URI.create("rediss://h");

    @ParameterizedTest
    @CsvSource({"a, 1, x:11", "A, 2, y:2", "b, 3, z:9", "::1, 4, [::2]:4", "c, 5, c:5"})
    void anAddressIsMappedByItsPortOrElseByItsHost(String host, int port, String target) {
        AddressMap map = with("redjay.address-map", "a:1=x:11, a = y, b=z:9, [::1]=[::2]")
                .connection()
                .addressMap();

        assertThat(map.apply(new Endpoint(host, port))).hasToString(target);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            address-map          | a:1              | announced=reachable
            address-map          | a=b, A=c         | mapped twice
            address-map          | a=b:0            | a port is a number
            tls.server-name      | *.example.com    | one host name
            tls.trust-store      | classpath:no.pem | no such file on the class path
            tls.context          | java.lang.Object | must implement java.util.function.Supplier
            credentials-provider | a token          | the name of a class
            credentials-provider | no.Such          | no such class
            """)
    void aBadValueNamesItsSetting(String setting, String value, String reason) {
        assertThat(refusal(() -> Loads.load(TLS, properties("redjay." + setting, value))))
                .contains("redjay." + setting, reason);
    }

    @Test
    void anObjectIsTakenOnlyByItsOwnSetting() {
        CredentialsProvider provider = () -> new Credentials(null, "token");

        assertThat(with("redjay.credentials-provider", provider).connection().credentialsProvider())
                .isSameAs(provider);
        assertThat(refusal(() -> with("redjay.password", provider))).contains("goes in redjay.credentials-provider");
    }

    @Test
    void aContextMayComeFromAClassButNotTogetherWithFiles() {
        Properties properties = properties("redjay.tls.context", Contexts.class.getName());
        ClassLoader loader = getClass().getClassLoader();

        assertThat(Settings.load(TLS, loader, properties)
                        .connection()
                        .tls()
                        .context()
                        .get()
                        .getProtocol())
                .isEqualTo("TLSv1.3");
        properties.put("redjay.tls.trust-store", "ca.pem");
        assertThat(refusal(() -> Settings.load(TLS, loader, properties))).contains("remove it or them");
    }

    @Test
    void aTrustStoreIsReadFromTheClassPath(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("ca.pem"), "-----BEGIN PUBLIC KEY-----");

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            assertThat(refusal(() ->
                            Settings.load(TLS, loader, properties("redjay.tls.trust-store", "classpath:/ca.pem"))))
                    .contains("no BEGIN CERTIFICATE");
        }
    }

    @Test
    void noPasswordIsShownEvenWhenItHasRunIntoItsKey() {
        assertThat(with("redjay.password", "hunter2", "redjay.sentinel.password", "hunter2")
                        .connection()
                        .toString())
                .doesNotContain("hunter2");
        assertThat(refusal(
                        () -> with("redjay.sentinel.passwordhunter2", "", "redjay.tls.key-store-password:hunter2", "")))
                .contains("the nearest is redjay.sentinel.password")
                .doesNotContain("hunter2");
    }

    public static final class Contexts implements Supplier<SSLContext> {
        @Override
        public SSLContext get() {
            try {
                return SSLContext.getInstance("TLSv1.3");
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
