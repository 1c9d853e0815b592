package io.redjay.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.RedjayCacheManager;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.cache.support.NoOpCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SettingsTest extends WithRedis {
    @Test
    void yamlWorksWithRelaxedNamesListsPlaceholdersAndOddCacheNames() throws IOException {
        withYaml("""
                team: blue
                redjay:
                  uri: ${NO_SUCH_VARIABLE:}
                  keyPrefix: ${team}
                  defaults:
                    near_cache.maxEntries: 10
                    allowed-classes: [com.shop, com.billing]
                  caches:
                    "[com.Shop.find(java.lang.String)]": {ttl: 5m}
                    userDetails: {ttl: none}
                    bare:
                """).run(context -> {
            assertThat(managerOf(context).getProperties())
                    .containsEntry("redjay.key-prefix", "blue")
                    .containsEntry("redjay.defaults.near-cache.max-entries", 10)
                    .containsEntry("redjay.defaults.allowed-classes", "com.shop,com.billing");
            assertThat(managerOf(context).getCacheNames())
                    .containsExactlyInAnyOrder("com.Shop.find(java.lang.String)", "userDetails", "bare");
            assertThat(secondsLeft(context, "com.Shop.find(java.lang.String)")).isBetween(200L, 300L);
            assertThat(secondsLeft(context, "userDetails")).isEqualTo(-1);
            assertThat(secondsLeft(context, "bare")).isBetween(3000L, 3600L);
        });
    }

    @Test
    void variablesAndSystemPropertiesWinOverFilesInAnySpelling() throws IOException {
        Map<String, Object> variables = Map.of(
                "REDJAY_CACHES_USERDETAILS_TTL", "5m",
                "REDJAY_CACHES_ORDERS_NEAR_CACHE_ENABLED", "false",
                "REDJAY_DEFAULTS_ALLOWEDCLASSES_0", "com.other",
                "REDJAY_SERVICE_HOST", "set by Kubernetes");
        withYaml("redjay: {key-prefix: file, defaults.allowed-classes: [a.b, c.d], caches.userDetails.idle: 1d}")
                .withInitializer(context -> context.getEnvironment()
                        .getPropertySources()
                        .addFirst(new SystemEnvironmentPropertySource("variables", variables)))
                .withSystemProperties("redjay.keyPrefix=system")
                .run(context -> {
                    assertThat(managerOf(context).getProperties())
                            .containsEntry("redjay.key-prefix", "system")
                            .containsEntry("redjay.defaults.allowed-classes", "com.other");
                    assertThat(managerOf(context).getCacheNames()).containsExactlyInAnyOrder("userDetails", "orders");
                    assertThat(secondsLeft(context, "userDetails")).isBetween(200L, 300L);
                });
    }

    @Test
    void aMisspeltSettingStopsTheStart() {
        application
                .withPropertyValues("redjay.caches.orders.tll=5m")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasMessageContaining("the nearest is redjay.caches.orders.ttl"));
    }

    @Test
    void springDataRedissTtlHoldsWhereOursSaysNothing() {
        application
                .withPropertyValues(
                        "spring.cache.redis.time-to-live=5m",
                        "redjay.caches.named.near-cache.enabled=false",
                        "redjay.caches.own.ttl=2h")
                .run(context -> {
                    assertThat(secondsLeft(context, "madeOnUse")).isBetween(200L, 300L);
                    assertThat(secondsLeft(context, "named")).isBetween(200L, 300L);
                    assertThat(secondsLeft(context, "own")).isGreaterThan(3600L);
                });
    }

    @Test
    void theApplicationsNameIsThePrefixUnlessEvenTheWeakestSourceGivesOne(@TempDir Path folder) throws IOException {
        ApplicationContextRunner named = application.withPropertyValues("spring.application.name=shop");
        with(named, catalog -> catalog.put("tea", "green"));
        Files.writeString(folder.resolve("redjay.properties"), "redjay.key-prefix=file\nredjay.defaults.ttl=none");
        try (URLClassLoader withFile = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            named.withClassLoader(withFile)
                    .run(context -> context.getBean(CacheManager.class)
                            .getCache("items")
                            .put("tea", "green"));
        }
        assertThat(keys()).containsExactlyInAnyOrder("shop:items:tea", "file:items:tea");
        assertThat(this.<Long>ask(jedis -> jedis.ttl("file:items:tea"))).isEqualTo(-1);
    }

    @Test
    void springsOwnCacheSettingsAreHeeded(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("caches.conf"), "redjay.caches.filed {}");
        application
                .withPropertyValues(
                        "spring.cache.type=JCACHE",
                        "spring.cache.cache-names=listed",
                        "spring.cache.jcache.config=" + file.toUri())
                .run(context -> assertThat(
                                context.getBean(RedjaySpringCacheManager.class).getCacheNames())
                        .containsExactlyInAnyOrder("filed", "listed"));
        application
                .withPropertyValues("spring.cache.type=none")
                .run(context -> assertThat(context)
                        .doesNotHaveBean(RedjayCacheManager.class)
                        .hasSingleBean(NoOpCacheManager.class));
        application
                .withPropertyValues("spring.cache.type=simple")
                .withBean(Catalog.class)
                .run(context -> {
                    context.getBean(Catalog.class).find("tea", () -> "green");
                    assertThat(context.getBean(ConcurrentMapCacheManager.class)
                                    .getCache("items")
                                    .get("tea", String.class))
                            .isEqualTo("green");
                    assertThat(keys()).isEmpty();
                });
    }

    @Test
    void theIdeMetadataListsEverySettingWithItsDefault() throws IOException {
        List<String> documented = new ArrayList<>(
                List.of("redjay.caches=", "redjay.tls.bundle=", "management.health.redjay.enabled=true"));
        String prefix = null;
        for (String line : Files.readAllLines(Path.of("../../docs/settings.md"))) {
            if (line.startsWith("#")) {
                prefix = Map.of("## Manager settings", "", "## Cache settings", "redjay.defaults.")
                        .get(line);
            } else if (prefix != null && line.startsWith("| `")) {
                String[] cells = line.replace("`", "").split("\\|", -1);
                documented.add(prefix + cells[1].strip() + "=" + cells[2].strip());
            }
        }
        documented.replaceAll(row -> row.replace("redjay.defaults.ttl=none", "redjay.defaults.ttl=1h"));
        JsonNode metadata =
                JsonMapper.shared().readTree(Path.of("src/main/resources/META-INF/spring-configuration-metadata.json"));
        assertThat(metadata.get("properties")
                        .valueStream()
                        .map(each -> each.get("name").asString() + "="
                                + each.path("defaultValue").asString("")))
                .containsExactlyInAnyOrderElementsOf(documented);
    }

    private ApplicationContextRunner withYaml(String yaml) throws IOException {
        PropertySource<?> source = new YamlPropertySourceLoader()
                .load("yaml", new ByteArrayResource(yaml.getBytes(UTF_8)))
                .get(0);
        return application.withInitializer(
                context -> context.getEnvironment().getPropertySources().addLast(source));
    }

    private long secondsLeft(ApplicationContext context, String cache) {
        redis.flushAll();
        context.getBean(CacheManager.class).getCache(cache).put("key", "value");
        return ask(jedis -> jedis.ttl(jedis.keys("*key").stream()
                .min(Comparator.comparingInt(String::length))
                .orElseThrow()));
    }
}
