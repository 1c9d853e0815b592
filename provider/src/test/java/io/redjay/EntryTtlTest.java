package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisCluster;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import javax.cache.expiry.CreatedExpiryPolicy;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A TTL per put, and the remaining TTL. */
class EntryTtlTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisCluster redis = Servers.cluster();

    static Stream<Named<RedjayConfiguration<String, String>>> expiries() {
        Duration hour = Duration.ofHours(1);
        return Stream.of(
                Named.of("none", Apps.strings()),
                Named.of("ttl and jitter", Apps.strings().setTtl(hour).setTtlJitter(hour)),
                Named.of("ttl and idle", Apps.strings().setTtl(hour).setIdle(Duration.ofMinutes(10))),
                Named.of(
                        "a policy",
                        Apps.strings()
                                .setExpiryPolicyFactory(
                                        CreatedExpiryPolicy.factoryOf(javax.cache.expiry.Duration.ONE_HOUR))));
    }

    @ParameterizedTest
    @MethodSource("expiries")
    void aPutsOwnTtlWinsAndNoReadLengthensIt(RedjayConfiguration<String, String> configuration) {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), configuration);
        cache.put("updated", "old");

        cache.put("updated", "v", MINUTE);
        assertThat(cache.putIfAbsent("created", "v", MINUTE)).isTrue();

        for (String key : List.of("updated", "created")) {
            assertThat(cache.get(key)).isEqualTo("v");
            assertThat(apps.ttl(redis, key)).isBetween(50_000L, 60_010L);
        }
    }

    @Test
    void aTtlThatCannotBeKeptIsRefused() {
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        for (Duration bad : List.of(Duration.ofNanos(999_999), MINUTE.negated(), ChronoUnit.FOREVER.getDuration())) {
            assertThatThrownBy(() -> cache.put("k", "v", bad)).isInstanceOf(IllegalArgumentException.class);
        }
        assertThatThrownBy(() -> apps.cache(redis.uri(), "defaults.idle=1h").put("k", "v", MINUTE))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(iterate(cache)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theRemainingTtlTellsAbsentFromEternal(boolean near) {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "defaults.near-cache.enabled=" + near);
        cache.put("eternal", "v");
        cache.put("brief", "v", MINUTE);
        cache.lookup("loading");

        for (int read = 0; read < 2; read++) {
            assertThat(cache.remainingTtl("absent")).isEmpty();
            assertThat(cache.remainingTtl("loading")).isEmpty();
            assertThat(cache.remainingTtl("eternal")).hasValue(ChronoUnit.FOREVER.getDuration());
            assertThat(cache.remainingTtl("brief").orElseThrow()).isBetween(Duration.ofSeconds(50), MINUTE);
        }
    }
}
