package io.redjay.internal.settings;

import static io.redjay.internal.settings.Loads.NO_FILES;
import static io.redjay.internal.settings.Loads.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigUtil;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    private static final Map<String, String> SAMPLES = Map.of("a.conf", """
            redjay {
              password = "pä ss#1"
              caches."größe: a.b" {
                ttl = 10 minutes
                allowed-classes = [com.a, com.b]
              }
            }
            """, "a.properties", """
            redjay.password=pä ss#1
            redjay.caches.größe\\:\\ a.b.ttl = 10 minutes
            redjay.caches.größe\\:\\ a.b.allowed-classes: com.a, \\
                com.b
            """, "a.json", """
            {"redjay.password": "pä ss#1",
             "redjay": {"caches": {"größe: a.b": {"ttl": "PT10M", "allowed-classes": ["com.a", "com.b"]}}}}
            """);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"a.conf", "a.properties", "a.json"})
    void aByteOrderMarkLineEndsAndTrailingSpacesChangeNothing(String name) throws IOException {
        String clean = SAMPLES.get(name);
        for (String text : new String[] {clean, "\uFEFF" + clean.replace("\n", " \t\r\n"), clean.replace("\n", "\r")}) {
            Settings settings = load(name, text);

            assertThat(settings.address().password()).isEqualTo("pä ss#1");
            assertThat(settings.cacheNames()).containsExactly("größe: a.b");
            CacheSettings cache = settings.cache("größe: a.b", Map.of());
            assertThat(cache.ttl()).isEqualTo(Duration.ofMinutes(10));
            assertThat(cache.allowedClasses()).containsExactly("com.a", "com.b");
        }
    }

    @Test
    void hoconNamesCachesWithOrWithoutQuotesAndSettings() throws IOException {
        Settings settings = load("a.conf", """
                redjay.defaults {}
                redjay.caches {
                  com.shop.Order.ttl = 1m
                  com.shop.Order.lines.ttl = 2m
                  a.ttl = 3m
                  "a.ttl".ttl = 4m
                  "say \\"hi\\"" {}
                  empty.near-cache {}
                }
                """);

        assertThat(settings.cacheNames())
                .containsExactly("a", "a.ttl", "com.shop.Order", "com.shop.Order.lines", "empty", "say \"hi\"");
        assertThat(settings.cache("a", Map.of()).ttl()).isEqualTo(Duration.ofMinutes(3));
        assertThat(settings.cache("a.ttl", Map.of()).ttl()).isEqualTo(Duration.ofMinutes(4));
    }

    @Test
    void hoconSubstitutesVariablesAndTheEnvironment() throws IOException {
        Settings settings = load("a.conf", """
                timeout = 5s
                redjay.timeout = ${timeout}
                redjay.username = shop
                redjay.username = ${?REDJAY_VARIABLE_THAT_IS_NOT_SET}
                redjay.password = ${?PATH}
                """);

        assertThat(settings.timeout()).isEqualTo(Duration.ofSeconds(5));
        assertThat(settings.address().user()).isEqualTo("shop");
        assertThat(settings.address().password()).isEqualTo(System.getenv("PATH"));
    }

    @Test
    void aPasswordThatLooksLikeANumberKeepsItsDigits() throws IOException {
        assertThat(load("a.conf", "redjay.password = 007.50").address().password())
                .isEqualTo("007.50");
    }

    @Test
    void aFileMayBeEmptyOrSharedWithOtherLibraries() throws IOException {
        assertThat(load("a.conf", "# nothing yet").keyPrefix()).isEqualTo("redjay");
        assertThat(load("a.properties", "server.port=${PORT}\nredjay.key-prefix=shop")
                        .keyPrefix())
                .isEqualTo("shop");
    }

    @Test
    void aFileAndItsIncludesAreFoundInAJarAndOnTheClassPath() throws IOException {
        Path jar = folder.resolve("my app.jar");
        try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("config/cache.conf"));
            zip.write("include \"base\"\ninclude \"optional.conf\"".getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("config/base.conf"));
            zip.write("redjay.key-prefix = shop".getBytes(UTF_8));
        }
        String[] uris = {
            "jar:" + jar.toUri() + "!/config/cache.conf", "classpath:config/cache.conf", "classpath:/config/cache.conf"
        };

        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, NO_FILES)) {
            for (String uri : uris) {
                assertThat(Settings.load(URI.create(uri), loader, new Properties(), new Properties(), null)
                                .keyPrefix())
                        .isEqualTo("shop");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.conf       | \\nredjay.timeout = 5                      | a.conf: 2): a bare number
            a.conf       | redjay.timeout = null                      | null is not a value
            a.conf       | redjay.password = [hunter2]                | not a list
            a.conf       | \\nredjay.uri = redis://:hunter2@h         | not valid HOCON at line 2
            a.conf       | redjay.password = hunter2@x                | in double quotes
            a.conf       | redjay.password = "hunter2\\q"             | not valid HOCON at line 1
            a.conf       | redjay.password = a${hunter2}              | at line 1 has no value
            a.conf       | redjay.caches { a.ttl = 1m, a.ttl.idle = 1m } | put that name in double quotes
            a.conf       | timeout = 5s                               | write redjay.timeout
            a.conf       | redjay.timeout = 5s, caches.a.ttl = 1m     | write redjay.caches.a.ttl
            a.conf       | include required("gone.conf")              | gone.conf is missing
            a.conf       | include "a.conf"                           | includes itself
            a.conf       | include url("file:/a.conf")                | no URL
            a.properties | uri=redis://:hunter2@h                     | write redjay.uri
            a.properties | Redjey.timeout=1s                          | write redjay.timeout
            a.properties | hunter2                                    | none of the file's keys
            a.properties | redjay.password=\\user-hunter2             | four hex digits
            a.properties | redjay.password=${hunter2}                 | is not replaced
            a.properties | redjay.timeout=1s redjay.password=hunter2  | expected a number
            a.properties | redjay.password="hunter2"                  | keeps quotes
            a.properties | redjay.caches.a:b.ttl=1m                   | put a backslash
            ehcache.xml  | <config/>                                  | ends in .conf
            """)
    void aBadFileIsRefusedWithItsNameAndARemedyAndNoSecret(String name, String text, String remedy) {
        assertThat(refusal(() -> load(name, text.replace("\\n", "\n"))))
                .contains(name, remedy)
                .doesNotContain("hunter2");
    }

    @Test
    void anIncludedFileIncludesItsOwnNeighbours() throws IOException {
        Path shared = Files.createDirectory(folder.resolve("shared"));
        Path outer = Files.writeString(shared.resolve("outer.conf"), "include \"inner.conf\"");
        Files.writeString(shared.resolve("inner.conf"), "key-prefix = shop");
        String[] includes = {"file(" + ConfigUtil.quoteString(outer.toString()) + ")", "classpath(\"shared/outer\")"};

        try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, NO_FILES)) {
            for (String include : includes) {
                Files.writeString(folder.resolve("redjay.conf"), "redjay { include " + include + " }");
                assertThat(Settings.load(Settings.DEFAULT_URI, loader, new Properties(), new Properties(), null)
                                .keyPrefix())
                        .isEqualTo("shop");
            }
        }
    }

    @Test
    void aFileInAnotherEncodingIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("a.properties"), "redjay.password=pä", ISO_8859_1);

        assertThat(refusal(() -> Loads.load(file.toUri(), new Properties()))).contains("save it as UTF-8");
    }

    @Test
    void aMissingFileIsRefused() {
        URI file = folder.resolve("gone.conf").toUri();
        for (URI uri : new URI[] {file, URI.create("jar:" + file + "!/a.conf"), URI.create("classpath:gone.conf")}) {
            assertThat(refusal(() -> Loads.load(uri, new Properties()))).contains(uri + ": no such file");
        }
    }

    private Settings load(String name, String text) throws IOException {
        return Loads.load(Files.writeString(folder.resolve(name), text).toUri(), new Properties());
    }
}
