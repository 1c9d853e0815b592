package io.redjay.internal.settings;

import static io.redjay.internal.settings.Loads.load;
import static io.redjay.internal.settings.Loads.refusal;
import static io.redjay.internal.settings.Loads.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.internal.settings.ServerAddress.Endpoint;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerUriTest {
    @Test
    void aManagersUriMayListHostsThatJavaCannotParse() {
        URI uri = URI.create("rediss://shop:p%40ss+1@redis_1:7000,redis_2/3");

        assertThat(load(uri, new Properties()).address())
                .isEqualTo(new ServerAddress(
                        List.of(new Endpoint("redis_1", 7000), new Endpoint("redis_2", 6379)),
                        true,
                        "shop",
                        "p@ss+1",
                        3,
                        null));
    }

    @Test
    void ipv6HostsLoseTheirBrackets() {
        assertThat(with("redjay.uri", "redis://[::1]:7000,[fe80::1%25eth0]")
                        .address()
                        .seeds())
                .containsExactly(new Endpoint("::1", 7000), new Endpoint("fe80::1%eth0", 6379));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://h                   | redis://h:6379
            redis://h/                  | redis://h:6379
            REDISS://h:1/15             | rediss://h:1/15
            ' redis://a:1, b:2 '        | redis://a:1,b:2
            redis://u:hunter2@[::1]:2/1 | redis://[::1]:2/1
            redis-sentinel://a,b:1#main | redis-sentinel://a:26379,b:1#main
            rediss-sentinel://p@a/2#%41 | rediss-sentinel://a:26379/2#A
            """)
    void anAddressPrintsWithoutCredentials(String uri, String printed) {
        assertThat(with("redjay.uri", uri).address()).hasToString(printed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://:pw@h          |     | pw
            redis://pw@h           |     | pw
            redis://u:@h           | u   |
            redis://u%3Av:%C3%A9@h | u:v | é
            redis://u@x:a:b@h      | u@x | a:b
            """)
    void credentialsAreDecoded(String uri, String user, String password) {
        assertThat(with("redjay.uri", uri).address())
                .isEqualTo(new ServerAddress(List.of(new Endpoint("h", 6379)), false, user, password, 0, null));
    }

    @Test
    void everyPrintableCharacterWorksInAPasswordAndOnlyPercentNeedsEncoding() {
        IntStream.rangeClosed(' ', '~').forEach(c -> {
            String password = "hun" + (char) c + "ter2";
            String encoded = URLEncoder.encode(password, UTF_8).replace("+", "%20");
            URI uri = URI.create("redis://u:" + encoded + "@h");
            assertThat(load(uri, new Properties()).address().password()).isEqualTo(password);
            assertThat(Settings.withoutSecrets(uri)).hasToString("redis://u:@h");
            if (c != '%') {
                assertThat(with("redjay.uri", "redis://u:" + password + "@h").address())
                        .isEqualTo(load(uri, new Properties()).address());
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://u:hunter2%zz@h            | write it %25
            redis://u:hunter2%ff@h            | write it %25
            redis://u:hunter2                 | a port is a number
            redis://:hunter2@h:0              | a port is a number
            redis://:hunter2@h:65536          | a port is a number
            redis://:hunter2@                 | expected host
            redis://:hunter2@a,,b             | expected host
            redis://:hunter2@::1              | IPv6 in brackets
            redis://:hunter2@h/one            | database number
            redis://h?password=hunter2        | no options
            redis://h:1?password=a@hunter2    | no options
            redis://:hunter2@h#main           | only redis-sentinel://
            redis-sentinel://:hunter2@h       | name of the primary
            redis-sentinel://:hunter2@h/1#    | name of the primary
            u:hunter2@h:6379                  | starts with redis://
            classpath:hunter2.conf            | starts with redis://
            """)
    void aBadAddressIsRefusedWithoutBeingRepeated(String uri, String remedy) {
        assertThat(refusal(() -> with("redjay.uri", uri)))
                .contains("redjay.uri (the manager's properties)", remedy)
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://u:hunter2@localhost/redjay.conf",
                "jar:http://localhost/hunter2.jar!/redjay.conf",
                "file://u:hunter2@127.0.0.1/redjay.conf",
                "u:hunter2@h",
                "redjay.conf",
                "redjay:other"
            })
    void aManagersUriOfAnotherKindIsRefused(String uri) {
        assertThat(refusal(() -> load(URI.create(uri), new Properties())))
                .contains("the manager's URI", "redis://host:6379", "classpath:redjay.conf")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://:hunter2@a_1:1,b:2/3        | redis://a_1:1,b:2/3
            redis://hunter2@h                   | redis://h
            rediss://u:hunter2@[::1]:1          | rediss://u:@[::1]:1
            redis://u:hun/t?er#2@h              | redis://u:@h
            redis://u:hun@ter2@h                | redis://u:@h
            redis-sentinel://:hunter2@h#main    | redis-sentinel://h#main
            redis://h?password=hunter2          | redjay:hidden
            redis:u:hunter2@h                   | redjay:hidden
            redis://u:hunter2@                  | redis://u:@
            redis://:hunter2@                   | redjay:hidden
            """)
    void theShownUriHasNoPassword(String uri, String shown) {
        assertThat(Settings.withoutSecrets(URI.create(uri))).hasToString(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redjay:default",
                "redis://a_1:1,b:2/3",
                "redis://u:@h",
                "file:///builds/job@2/redjay.conf",
                "jar:nested:/builds/job@2/app.jar/!BOOT-INF/classes/!/redjay.conf",
                ""
            })
    void aUriWithoutAPasswordIsShownAsItIs(String uri) {
        assertThat(Settings.withoutSecrets(URI.create(uri))).hasToString(uri);
    }
}
