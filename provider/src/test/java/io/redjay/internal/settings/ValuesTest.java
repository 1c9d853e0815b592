package io.redjay.internal.settings;

import static io.redjay.internal.settings.Loads.cacheWith;
import static io.redjay.internal.settings.Loads.refusal;
import static io.redjay.internal.settings.Loads.with;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
    @ParameterizedTest
    @ValueSource(strings = {"10m", "10 minutes", "10 Minutes", "PT10M", "pt10m", "600s", " 10m\t", "10\u00a0m\u00a0"})
    void tenMinutesHasManySpellings(String text) {
        assertThat(cacheWith("ttl", text).ttl()).isEqualTo(Duration.ofMinutes(10));
    }

    @ParameterizedTest
    @CsvSource({"1ms, PT0.001S", "1.5h, PT90M", "1H, PT1H", "P2D, PT48H", "36500d, P36500D"})
    void durationsAreExact(String text, Duration expected) {
        assertThat(cacheWith("idle", text).idle()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2KiB, 2048", "2KB, 2000", "1.5 MB, 1500000", "5m, 5242880", "512MiB, 536870912"})
    void sizesAreExact(String text, long bytes) {
        assertThat(cacheWith("max-value-size", text).maxValueSize()).isEqualTo(bytes);
    }

    @Test
    void nearCacheMemoryIsASizeOrAShareOfTheHeap() {
        assertThat(with("redjay.near-cache-memory", "4GiB").nearCacheMemory()).isEqualTo(4L << 30);
        assertThat(with("redjay.near-cache-memory", "25 %").nearCacheMemory())
                .isEqualTo(Runtime.getRuntime().maxMemory() / 4);
    }

    @Test
    void maxStalenessMayBeZero() {
        assertThat(with("redjay.max-staleness", "0s").maxStaleness()).isZero();
    }

    @Test
    void wordsIgnoreCase() {
        assertThat(cacheWith("on-failure", "THROW").onFailure()).isEqualTo(OnFailure.THROW);
        assertThat(cacheWith("on-failure", "degrade").onFailure()).isEqualTo(OnFailure.DEGRADE);
        assertThat(cacheWith("near-cache.enabled", "Off").nearCacheEnabled()).isFalse();
        assertThat(cacheWith("codec", "JSON").codec()).isEqualTo("json");
    }

    @Test
    void aListIsCommaSeparatedAndAPackageMayEndInAStar() {
        assertThat(cacheWith("allowed-classes", "com.a.*, com.b.** ,com.c.D$E,").allowedClasses())
                .containsExactly("com.a", "com.b", "com.c.D$E");
    }

    @Test
    void propertiesMayHoldObjects() {
        assertThat(cacheWith("ttl", Duration.ofSeconds(90)).ttl()).isEqualTo(Duration.ofSeconds(90));
        assertThat(cacheWith("near-cache.max-entries", 500).nearCacheMaxEntries())
                .isEqualTo(500);
        assertThat(cacheWith("immutable-types", List.of(Duration.class, "a.B")).immutableTypes())
                .containsExactly("java.time.Duration", "a.B");
        assertThat(cacheWith("allowed-classes", new String[] {"a", "b"}).allowedClasses())
                .containsExactly("a", "b");
        assertThat(with("redjay.password", " pw ".toCharArray()).address().password())
                .isEqualTo(" pw ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeout                         | 2000                   | a bare number is ambiguous
            timeout                         | 0s                     | between 1ms and 24d
            timeout                         | 25d                    | between 1ms and 24d
            timeout                         | none                   | expected a number
            max-staleness                   | -1s                    | between 0ms and 36500d
            key-prefix                      | ' '                    | must not be empty
            near-cache-memory               | 100%                   | below 100%
            near-cache-memory               | -1MiB                  | 0 or more
            near-cache-memory               | 99999999999TiB         | expected a size
            defaults.ttl                    | 600                    | a bare number is ambiguous
            defaults.ttl                    | 0s                     | none switches it off
            defaults.ttl                    | 999us                  | between 1ms and 36500d
            defaults.ttl                    | 36501d                 | between 1ms and 36500d
            defaults.ttl                    | 9999999999999999d      | between 1ms and 36500d
            defaults.ttl                    | 99999999999999999999.5d| between 1ms and 36500d
            defaults.ttl                    | P999999999D            | between 1ms and 36500d
            defaults.ttl                    | 1M                     | expected a number
            defaults.ttl                    | P1M                    | expected a number
            defaults.ttl                    | 1,5h                   | expected a number
            defaults.ttl                    | ''                     | expected a number
            defaults.near-cache.enabled     | maybe                  | true or false
            defaults.near-cache.max-entries | 0                      | above 0
            defaults.near-cache.max-entries | 10.000                 | whole number
            defaults.on-failure             | ignore                 | miss, throw or degrade
            defaults.max-value-size         | 513MiB                 | between 1B and 512MiB
            defaults.max-value-size         | 5mb                    | expected a size
            defaults.compression            | gzip                   | lz4 or none
            defaults.codec                  | jsno                   | built-in, json
            defaults.allowed-classes        | com.a, com.b com.c     | item 2
            caches.unused.uuid-keys         | binary                 | compact or text
            """)
    void aBadValueNamesItsSettingItsOriginAndAnExample(String setting, String value, String reason) {
        assertThat(refusal(() -> with("redjay." + setting, value)))
                .contains("redjay." + setting + " (the manager's properties): ", reason, ". Example: ");
    }
}
