package io.redjay.internal.settings;

import static io.redjay.internal.settings.Loads.NO_FILES;
import static io.redjay.internal.settings.Loads.load;
import static io.redjay.internal.settings.Loads.properties;
import static io.redjay.internal.settings.Loads.refusal;
import static io.redjay.internal.settings.Loads.with;
import static io.redjay.internal.settings.Settings.DEFAULT_URI;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    private static final Properties NONE = new Properties();

    @Test
    void withNoSourceEverythingHasItsDefault() {
        Settings settings = with();

        assertThat(settings.address())
                .isEqualTo(new ServerAddress(
                        List.of(new ServerAddress.Endpoint("localhost", 6379)), false, null, null, 0, null));
        assertThat(settings.keyPrefix()).isEqualTo("redjay");
        assertThat(settings.timeout()).isEqualTo(Duration.ofSeconds(2));
        assertThat(settings.maxStaleness()).isEqualTo(Duration.ofSeconds(1));
        assertThat(settings.nearCacheMemory()).isEqualTo(Runtime.getRuntime().maxMemory() / 10);
        assertThat(settings.cacheNames()).isEmpty();
        assertThat(settings.cache("any", Map.of()))
                .isEqualTo(new CacheSettings(
                        null,
                        Duration.ZERO,
                        null,
                        Duration.ZERO,
                        Duration.ZERO,
                        Duration.ofSeconds(30),
                        true,
                        0,
                        OnFailure.MISS,
                        64 << 20,
                        true,
                        "built-in",
                        List.of(),
                        List.of(),
                        false));
    }

    @Test
    void eachSourceWinsOverTheWeakerOnes(@TempDir Path classPath) throws IOException {
        Files.writeString(classPath.resolve("redjay.properties"), "redjay.uri=redis://flat\nredjay.key-prefix=flat");
        Files.writeString(classPath.resolve("redjay.conf"), "redjay.uri = \"redis://conf\"");
        Properties system = properties("redjay.uri", "redis://system");
        Properties manager = properties("redjay.uri", "redis://manager");

        try (var loader = new URLClassLoader(new URL[] {classPath.toUri().toURL()}, NO_FILES)) {
            assertThat(List.of(
                            Settings.load(DEFAULT_URI, loader, NONE, NONE, ""),
                            Settings.load(DEFAULT_URI, loader, NONE, NONE, "redis://env"),
                            Settings.load(DEFAULT_URI, loader, NONE, system, "redis://env"),
                            Settings.load(DEFAULT_URI, loader, manager, system, "redis://env"),
                            Settings.load(URI.create("redis://uri"), loader, manager, system, "redis://env")))
                    .allSatisfy(settings -> assertThat(settings.keyPrefix()).isEqualTo("flat"))
                    .extracting(settings -> settings.address().seeds().get(0).host())
                    .containsExactly("conf", "env", "system", "manager", "uri");
        }
    }

    @Test
    void aCachesOwnSettingWinsOverADefaultFromAnySourceAndCodeWinsOverBoth() {
        Properties manager = properties("redjay.defaults.ttl", "1m", "redjay.defaults.idle", "5s");
        Settings settings =
                Settings.load(DEFAULT_URI, NO_FILES, manager, properties("redjay.caches.a.ttl", "2m"), null);

        assertThat(settings.cache("a", Map.of("ttl", "3m")).ttl()).isEqualTo(Duration.ofMinutes(3));
        assertThat(settings.cache("a", Map.of()).ttl()).isEqualTo(Duration.ofMinutes(2));
        assertThat(settings.cache("a", Map.of()).idle()).isEqualTo(Duration.ofSeconds(5));
        assertThat(settings.cache("b", Map.of()).ttl()).isEqualTo(Duration.ofMinutes(1));
        assertThat(settings.cacheNames()).containsExactly("a");
    }

    @Test
    void noneSwitchesOffAnInheritedValue() {
        Settings settings = with("redjay.defaults.ttl", "1m", "redjay.caches.a.ttl", "none");

        assertThat(settings.cache("a", Map.of()).ttl()).isNull();
    }

    @Test
    void thePropertiesDefaultsAreRead() {
        Properties properties = new Properties(properties("redjay.timeout", "3s", "redjay.key-prefix", "weak"));
        properties.put("redjay.key-prefix", 42);

        Settings settings = load(DEFAULT_URI, properties);

        assertThat(settings.timeout()).isEqualTo(Duration.ofSeconds(3));
        assertThat(settings.keyPrefix()).isEqualTo("42");
    }

    @Test
    void aDefaultThatPropertiesWillNotHandOutIsRefused() {
        Properties properties = new Properties(properties("redjay.timeout", Duration.ofSeconds(3), "other", 1));

        assertThat(refusal(() -> load(DEFAULT_URI, properties)))
                .contains("redjay.timeout", "must be a String")
                .doesNotContain("other");
    }

    @Test
    void credentialsOfTheirOwnWinOverThoseInTheUriBesideThem() {
        ServerAddress address = with("redjay.uri", "redis://a:b@h", "redjay.username", "u", "redjay.password", "%@ #")
                .address();

        assertThat(address.user()).isEqualTo("u");
        assertThat(address.password()).isEqualTo("%@ #");
    }

    @Test
    void aWeakerPasswordAppliesOnlyToAUriWithoutOne() {
        Properties weak = properties("redjay.password", "weak");

        assertThat(load(URI.create("redis://h"), weak).address().password()).isEqualTo("weak");
        assertThat(load(URI.create("redis://:own@h"), weak).address().password())
                .isEqualTo("own");
    }

    @Test
    void thePasswordInAReplacedUriIsNotSentToAnotherServer() {
        Properties replaced = properties("redjay.uri", "redis://:secret@production");

        assertThat(load(URI.create("redis://test"), replaced).address().password())
                .isNull();
    }

    @Test
    void oneRefusalListsTheProblemsOfEverySource() {
        Properties manager = properties("redjay.caches.a.ttl", "5", "redjay.timeout", "1s");

        assertThat(refusal(() ->
                                Settings.load(DEFAULT_URI, NO_FILES, manager, properties("redjay.timeout", "x"), "h:1"))
                        .lines())
                .map(line -> line.substring(0, line.indexOf(':')).strip())
                .containsExactly(
                        "Invalid Redjay settings",
                        "redjay.uri (the environment variable REDJAY_URI)",
                        "redjay.timeout (system properties)",
                        "redjay.caches.a.ttl (the manager's properties)");
    }
}
