package io.redjay.internal.settings;

import static io.redjay.internal.settings.Loads.refusal;
import static io.redjay.internal.settings.Loads.with;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingNamesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"com.shop.Order.lines", "a.ttl", "ttl", "a:b c", "say \"hi\"", ".a..b.", "größe", "near-cache"})
    void aCachesNameIsOnlyText(String name) {
        Settings settings = with("redjay.caches." + name + ".near-cache.max-entries", "7");

        assertThat(settings.cacheNames()).containsExactly(name);
        assertThat(settings.cache(name, Map.of()).nearCacheMaxEntries()).isEqualTo(7);
    }

    @Test
    void aKeyThatStartsWithAnotherLosesNeither() {
        Settings settings = with("redjay.caches.a.ttl", "1m", "redjay.caches.a.ttl.ttl", "2m");

        assertThat(settings.cache("a", Map.of()).ttl()).isEqualTo(Duration.ofMinutes(1));
        assertThat(settings.cache("a.ttl", Map.of()).ttl()).isEqualTo(Duration.ofMinutes(2));
    }

    @Test
    void aNameMayBeQuotedAsInHocon() {
        Settings settings = with("redjay.caches.\"a.near-cache\".ttl", "1m", "redjay.caches.\"\\\"b\\\"\".ttl", "1m");

        assertThat(settings.cacheNames()).containsExactly("\"b\"", "a.near-cache");
    }

    @Test
    void twoSpellingsOfOneKeyAreRefused() {
        assertThat(refusal(() -> with("redjay.caches.\"a\".ttl", "1m", "redjay.caches.a.ttl", "2m")))
                .contains("redjay.caches.a.ttl", "set twice");
    }

    @Test
    void aSettingMisplacedUnderNearCacheMakesNoCache() {
        assertThat(refusal(() -> with("redjay.caches.a.near-cache.ttl", "1m"))).contains("enabled and max-entries");
    }

    @ParameterizedTest
    @CsvSource({
        "timout, timeout",
        "url, uri",
        "user, username",
        "keyPrefix, key-prefix",
        "near-cache.memory, near-cache-memory",
        "ttl, defaults.ttl",
        "default.ttl, defaults.ttl",
        "defaults.nearCache.enabled, defaults.near-cache.enabled",
        "defaults.max-entries, defaults.near-cache.max-entries",
        "defaults.max-staleness, max-staleness",
        "cache.orders.ttl, caches.orders.ttl",
        "orders.ttl, caches.orders.ttl",
        "caches.passwords.tll, caches.passwords.ttl",
        "caches.ttl, caches.NAME.ttl",
        "caches.com.shop.Order.tll, caches.com.shop.Order.ttl",
        "caches.a.near_cache.max_entries, caches.a.near-cache.max-entries"
    })
    void anUnknownSettingNamesTheNearestRightOne(String written, String right) {
        assertThat(refusal(() -> with("redjay." + written, "1")))
                .contains("redjay." + written + " (the manager's properties): unknown setting")
                .endsWith("the nearest is redjay." + right);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redjay.passwordhunter2",
                "redjay.pasword:hunter2",
                "redjay.uri:redis://:hunter2@h",
                "redjay.url redis://:hunter2@h"
            })
    void aSecretThatRanIntoItsKeyIsNotShown(String key) {
        assertThat(refusal(() -> with(key, ""))).contains("unknown setting").doesNotContain("hunter2");
    }

    @Test
    void foreignKeysAreIgnored() {
        Settings settings = with(
                "hibernate.show_sql",
                true,
                7,
                "x",
                "timeout",
                "x",
                "redjay.testkit.server",
                "x",
                "redjay.timeout",
                "3s");

        assertThat(settings.timeout()).isEqualTo(Duration.ofSeconds(3));
    }
}
