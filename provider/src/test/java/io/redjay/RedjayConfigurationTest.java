package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.internal.settings.CacheSettings;
import io.redjay.internal.settings.OnFailure;
import io.redjay.internal.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import javax.cache.CacheException;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;

class RedjayConfigurationTest {
    private final RedjayConfiguration<String, Long> configuration =
            new RedjayConfiguration<String, Long>().setTypes(String.class, Long.class);

    @Test
    void everySetterReachesItsSetting() {
        configuration
                .setTtl(Duration.ofMinutes(10))
                .setTtlJitter(Duration.ofMillis(1500))
                .setIdle(Duration.ofDays(2))
                .setRefreshAhead(Duration.ofMinutes(1))
                .setGrace(Duration.ofMinutes(3))
                .setLoadTimeout(Duration.ofSeconds(5))
                .setNearCacheEnabled(false)
                .setNearCacheMaxEntries(7)
                .setOnFailure(RedjayConfiguration.OnFailure.THROW)
                .setMaxValueSize(1024)
                .setCompression(false)
                .setJsonValues(true)
                .setAllowedClasses("com.a", "com.b")
                .setImmutableTypes(Map.Entry.class)
                .setCompactUuidKeys(true);

        assertThat(configuration.settings()).containsEntry("ttl", "PT10M");
        assertThat(resolve(new Properties()))
                .isEqualTo(new CacheSettings(
                        Duration.ofMinutes(10),
                        Duration.ofMillis(1500),
                        Duration.ofDays(2),
                        Duration.ofMinutes(1),
                        Duration.ofMinutes(3),
                        Duration.ofSeconds(5),
                        false,
                        7,
                        OnFailure.THROW,
                        1024,
                        false,
                        "json",
                        List.of("com.a", "com.b"),
                        List.of("java.util.Map$Entry"),
                        true));
    }

    @Test
    void codeCanSwitchOffWhatItInherits() {
        Properties inherited = new Properties();
        inherited.setProperty("redjay.caches.orders.ttl", "1h");
        inherited.setProperty("redjay.defaults.near-cache.max-entries", "5");
        inherited.setProperty("redjay.defaults.allowed-classes", "com.a");
        configuration.setTtl(null).setNearCacheMaxEntries(Long.MAX_VALUE).setAllowedClasses();

        CacheSettings resolved = resolve(inherited);

        assertThat(resolved.ttl()).isNull();
        assertThat(resolved.nearCacheMaxEntries()).isZero();
        assertThat(resolved.allowedClasses()).isEmpty();
    }

    @Test
    void badValuesAreRefusedByTheRulesOfEverySource() {
        configuration.setTtl(Duration.ZERO).setMaxValueSize(1L << 30);

        assertThatThrownBy(() -> resolve(new Properties()))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("redjay.caches.orders.ttl (RedjayConfiguration): must be between 1ms")
                .hasMessageContaining("redjay.caches.orders.max-value-size (RedjayConfiguration)");
    }

    @Test
    void aCopyIsEqualAndIndependent() {
        configuration.setTtl(Duration.ofMinutes(1)).setShardKey(String::length).setStatisticsEnabled(true);

        var copy = new RedjayConfiguration<>(configuration);

        assertThat(copy).isEqualTo(configuration).hasSameHashCodeAs(configuration);
        assertThat(copy.getShardKey()).isSameAs(configuration.getShardKey());
        assertThat(copy.setTtl(null)).isNotEqualTo(configuration);
        assertThat(configuration.settings()).isEqualTo(Map.of("ttl", "PT1M"));
    }

    @Test
    void aCopyOfAPlainConfigurationEqualsItUntilItHasRedjaysParts() {
        var plain = new MutableConfiguration<String, Long>().setReadThrough(true);

        var copy = new RedjayConfiguration<>(plain);

        assertThat(copy).isEqualTo(plain).hasSameHashCodeAs(plain);
        assertThat(copy.setShardKey(String::length)).isNotEqualTo(plain);
    }

    @Test
    void survivesSerialization() throws IOException, ClassNotFoundException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(configuration.setIdle(Duration.ofHours(1)));
        }

        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(in.readObject()).isEqualTo(configuration);
        }
    }

    @Test
    void noInheritedSetterEndsTheChain() {
        assertThat(Stream.of(RedjayConfiguration.class.getMethods()).filter(method -> !method.isBridge()))
                .map(Method::getReturnType)
                .doesNotContain(MutableConfiguration.class);
    }

    private CacheSettings resolve(Properties properties) {
        return Settings.load(Settings.DEFAULT_URI, ClassLoader.getPlatformClassLoader(), properties)
                .cache("orders", configuration.settings());
    }
}
