package io.redjay.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.RedjayConfiguration;
import io.redjay.spi.SettingNames;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameworkSettingsTest {
    private static final Duration HOUR = Duration.ofHours(1);

    private final Properties fallbacks = Loads.properties(
            "redjay.fallback.uri", "redis://theirs:1",
            "redjay.fallback.password", "secret",
            "redjay.fallback.key-prefix", "shop");

    @Test
    void fallbacksApplyWhereNoSourceSaysOtherwise() {
        Settings settings = load(Loads.properties("redjay.key-prefix", "mine"), null);
        assertThat(settings.address().seeds().get(0).host()).isEqualTo("theirs");
        assertThat(settings.address().password()).isEqualTo("secret");
        assertThat(settings.keyPrefix()).isEqualTo("mine");
    }

    @Test
    void anotherServerIsNotSentTheFallbackPassword() {
        Settings settings = load(new Properties(), "redis://mine:2");
        assertThat(settings.address().seeds().get(0).host()).isEqualTo("mine");
        assertThat(settings.address().password()).isNull();
        assertThat(settings.keyPrefix()).isEqualTo("shop");
    }

    @Test
    void aFrameworkCanTakeOverTheSystemsSettings() {
        fallbacks.put("redjay.use-system-settings", "false");
        Settings settings = load(Loads.properties("redjay.keyPrefix", "mine"), "redis://mine:2");
        assertThat(settings.address().seeds().get(0).host()).isEqualTo("theirs");
    }

    @Test
    void theFallbackTtlReachesNamedCachesOnly() {
        Settings settings = Loads.with(
                "redjay.fallback.ttl", "1h", "redjay.caches.named.idle", "1m", "redjay.caches.eternal.ttl", "none");
        assertThat(settings.cache("named", Map.of()).ttl()).isEqualTo(HOUR);
        assertThat(settings.cache("eternal", Map.of()).ttl()).isNull();
        assertThat(settings.cache("made in code", Map.of()).ttl()).isNull();
    }

    @Test
    void aConfigurationsFallbackTtlYieldsToEverySource() {
        Map<String, String> made =
                new RedjayConfiguration<>().setFallbackTtl(HOUR).settings();
        assertThat(Loads.with().cache("any", made).ttl()).isEqualTo(HOUR);
        assertThat(Loads.with("redjay.defaults.ttl", "none").cache("any", made).ttl())
                .isNull();
    }

    @Test
    void misspeltFallbacksAndTlsNamesAreRefused() {
        assertThat(Loads.refusal(() -> Loads.with("redjay.fallback.ur", "x", "redjay.tls.protocols", "TLS13")))
                .contains("the nearest is redjay.uri", "names that this JVM's TLS supports");
    }

    @ParameterizedTest
    @CsvSource({
        "redjay.keyPrefix, redjay.key-prefix",
        "REDJAY_KEY_PREFIX, redjay.key-prefix",
        "REDJAY_TLS_TRUSTSTORE, redjay.tls.trust-store",
        "redjay.defaults.near_cache.maxEntries, redjay.defaults.near-cache.max-entries",
        "redjay.caches.com.shop.Order_Line.ttlJitter, redjay.caches.com.shop.Order_Line.ttl-jitter",
        "redjay.caches.a.ttl.idle, redjay.caches.a.ttl.idle",
        "REDJAY_CACHES_ORDERS_NEAR_CACHE_ENABLED, redjay.caches.ORDERS.near-cache.enabled",
        "REDJAY_SERVICE_HOST,",
        "redjay.caches.ttl,"
    })
    void relaxedNamesHaveOneSpelling(String written, String standard) {
        assertThat(SettingNames.standard(written).orElse(null)).isEqualTo(standard);
    }

    private Settings load(Properties system, String variable) {
        return Settings.load(Settings.DEFAULT_URI, Loads.NO_FILES, fallbacks, system, variable);
    }
}
