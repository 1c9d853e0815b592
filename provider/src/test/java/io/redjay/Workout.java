package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.noise;
import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.SystemOfRecord;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CompletionListenerFuture;

/** Uses every feature that sends commands of its own, through two managers, and checks what comes of it. */
record Workout(CacheManager one, CacheManager other) {
    void everything() throws Exception {
        entries();
        withoutNearCache();
        expiry();
        loadersAndWriters();
        listeners();
        beyondJCache();
    }

    /** Uses every connection but the one for events. */
    void entries() {
        Cache<String, String> cache = one.createCache("entries", Apps.strings());
        RedjayCache<String, String> peer = (RedjayCache<String, String>) other.createCache("entries", Apps.strings());
        for (String value : new String[] {"v", Base64.getEncoder().encodeToString(noise(200_000, 1))}) {
            assertThat(peer.get("k")).isNull();
            assertThat(cache.putIfAbsent("k", value)).isTrue();
            assertThat(cache.putIfAbsent("k", "second")).isFalse();
            peer.fence();
            assertThat(peer.get("k")).isEqualTo(value);
            assertThat(peer.getAndPut("k", "a")).isEqualTo(value);
            assertThat(cache.replace("k", "a", "b")).isTrue();
            assertThat(cache.replace("k", "c")).isTrue();
            assertThat(cache.getAndReplace("k", "d")).isEqualTo("c");
            assertThat(cache.containsKey("k")).isTrue();
            assertThat(append(cache)).isEqualTo("d+");
            assertThat(cache.remove("k", "d+")).isTrue();
            cache.put("k", value);
            assertThat(cache.getAndRemove("k")).isEqualTo(value);
            assertThat(cache.remove("k")).isFalse();
            peer.fence();
        }
        Map<String, String> many = numbered(50, "v");
        cache.putAll(many);
        assertThat(peer.getAll(many.keySet())).isEqualTo(many);
        assertThat(iterate(peer)).isEqualTo(many);
        assertThat(cache.invokeAll(Set.of("k1", "k2"), (entry, none) -> entry.getValue()))
                .hasSize(2);
        cache.removeAll(Set.of("k1", "k2"));
        cache.removeAll();
        cache.putAll(many);
        cache.clear();
        assertThat(iterate(peer)).isEmpty();
        one.destroyCache("entries");
    }

    private void withoutNearCache() {
        Cache<String, String> cache = one.createCache(
                "far", Apps.strings().setNearCacheEnabled(false).setExpiryPolicyFactory(KeptOnceRead::new));
        Cache<String, String> plain = other.createCache("far", Apps.strings().setNearCacheEnabled(false));
        Map<String, String> many = numbered(200, "v");
        plain.putAll(many);
        for (int i = 0; i < 3; i++) {
            assertThat(plain.getAll(many.keySet())).isEqualTo(many);
        }
        cache.put("k", "v");
        assertThat(cache.get("k")).isEqualTo("v");
    }

    private static final class KeptOnceRead implements ExpiryPolicy {
        @Override
        public javax.cache.expiry.Duration getExpiryForCreation() {
            return javax.cache.expiry.Duration.ONE_MINUTE;
        }

        @Override
        public javax.cache.expiry.Duration getExpiryForAccess() {
            return javax.cache.expiry.Duration.ETERNAL;
        }

        @Override
        public javax.cache.expiry.Duration getExpiryForUpdate() {
            return null;
        }
    }

    private void expiry() {
        for (RedjayConfiguration<String, String> configuration : Set.of(
                Apps.strings().setTtl(Duration.ofMillis(300)),
                Apps.strings().setIdle(Duration.ofMillis(300)),
                Apps.strings().setTtl(Duration.ofSeconds(1)).setIdle(Duration.ofMillis(300)))) {
            try (Cache<String, String> cache = one.createCache("expiring", configuration)) {
                cache.putAll(numbered(5, "v"));
                cache.put("k", "v");
                cache.replace("k", "w");
                long until = System.nanoTime() + Duration.ofMillis(200).toNanos();
                await().pollInterval(Duration.ofMillis(10))
                        .until(() -> cache.get("k") == null || System.nanoTime() - until > 0);
                await().until(() -> !cache.containsKey("k"));
            }
        }
    }

    private void loadersAndWriters() throws Exception {
        SystemOfRecord database = new SystemOfRecord();
        database.rows.putAll(numbered(5, "row"));
        RedjayConfiguration<String, String> configuration =
                database.readThrough().setWriteThrough(true).setCacheWriterFactory(() -> database);
        Cache<String, String> cache = one.createCache("through", configuration);
        Cache<String, String> peer = other.createCache("through", configuration);

        assertThat(cache.get("k0")).isEqualTo("row0");
        assertThat(cache.get("absent")).isNull();
        assertThat(peer.getAll(Set.of("k0", "k1", "k2"))).hasSize(3);
        CompletionListenerFuture loaded = new CompletionListenerFuture();
        cache.loadAll(Set.of("k2", "k3"), true, loaded);
        loaded.get();
        cache.put("k", "");
        // Contention is what makes a processor queue for its key.
        CompletableFuture<Void> rival = CompletableFuture.runAsync(() -> appendOften(peer));
        appendOften(cache);
        rival.get();
        assertThat(database.rows.get("k")).hasSize(60);
        cache.putAll(numbered(3, "new"));
        cache.removeAll();
        assertThat(database.rows).doesNotContainKeys("k", "k0");
    }

    private void beyondJCache() {
        RedjayCache<String, String> cache = (RedjayCache<String, String>) one.createCache(
                "beyond", Apps.strings().setTtl(Duration.ofHours(1)).setGrace(Duration.ofHours(1)));
        cache.lookup("k").close();
        cache.lookup("k").fill("filled");
        assertThat(cache.async().get("k").join()).isEqualTo("filled");
        cache.put("k", "old", Duration.ofMillis(1));
        await().until(() -> cache.remainingTtl("k").isEmpty());
        assertThat(cache.get("k", key -> "new")).isEqualTo("new");
        cache.putAll(numbered(5, "v"));
        assertThat(cache.preload(added -> {})).isLessThanOrEqualTo(6);
    }

    void listeners() {
        RedjayConfiguration<String, String> configuration = Apps.strings().setTtl(Duration.ofMillis(500));
        Cache<String, String> listening = one.createCache("heard", configuration);
        Recorder recorder = Recorder.listenTo(listening, true);
        Cache<String, String> writer = other.createCache("heard", configuration);

        writer.put("k", "a");
        writer.remove("k");
        listening.put("k", "b");

        await().untilAsserted(() -> assertThat(recorder.heard)
                .hasSize(4)
                .startsWith("CREATED k a", "REMOVED k a", "CREATED k b")
                .anyMatch(event -> event.startsWith("EXPIRED k")));
        listening.deregisterCacheEntryListener(recorder.configuration);
    }

    private static void appendOften(Cache<String, String> cache) {
        for (int i = 0; i < 30; i++) {
            append(cache);
        }
    }

    private static String append(Cache<String, String> cache) {
        return cache.invoke("k", (entry, none) -> {
            entry.setValue(entry.getValue() + "+");
            return entry.getValue();
        });
    }
}
