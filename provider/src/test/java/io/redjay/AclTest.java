package io.redjay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Log;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisSentinel;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.AccessControlLogEntry;

/** Runs under the ACL that the docs give, and finds that it has neither too little nor too much. */
class AclTest {
    private static final Path PAGE = Path.of("../docs/operations.md");
    private static final Pattern COMMAND_RUN = Pattern.compile("cmdstat_([^:]+):calls=[1-9]");

    @RegisterExtension
    final Log log = new Log();

    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void everyFeatureWorksAndEveryCommandIsNeeded() throws Exception {
        RedisServer single = apps.own(RedisServer.start());
        RedisCluster cluster = apps.own(RedisCluster.start(2));
        List<RedisServer> servers = new ArrayList<>(cluster.servers());
        servers.add(single);
        List<String> rules = rules("(?s)ACL SETUSER shop (.*?)```");
        servers.forEach(server -> setUser(server, rules));

        try {
            for (URI uri : List.of(URI.create(single.uri() + "/1"), cluster.uri())) {
                new Workout(manager(uri), manager(uri)).everything();
            }
            writeDuringAMigration(cluster);
            recoverFromAnOutage(single);
        } finally {
            servers.forEach(AclTest::assertNothingWasDenied);
        }

        assertThat(rules.stream().filter(rule -> rule.startsWith("+")).map(rule -> rule.substring(1)))
                .isSubsetOf(commandsRun(servers));
    }

    @Test
    void theRulesForASentinelAreEnough() throws IOException {
        RedisSentinel redis = apps.own(RedisSentinel.start(0, 1));
        RedisServer sentinel = redis.sentinels().get(0);
        String[] login = {"sentinel.username=shop", "sentinel.password=PASSWORD"};
        setUser(sentinel, List.of("on", ">PASSWORD"));
        assertThatThrownBy(() -> apps.manager(redis.uri(), login)).hasMessageContaining("+sentinel|master");
        setUser(sentinel, rules("A Sentinel's user needs `(.*?)`"));

        assertThat(apps.cache(redis.uri(), login).putIfAbsent("k", "v")).isTrue();

        assertNothingWasDenied(sentinel);
    }

    @Test
    void aCommandThatIsDeniedIsAnErrorAndNoMiss() {
        RedisServer redis = apps.own(RedisServer.start());
        setUser(redis, List.of("on", ">PASSWORD", "~other:*", "+@all", "-select"));
        Cache<String, String> cache = manager(redis.uri()).createCache(Apps.CACHE, Apps.strings());

        assertThatThrownBy(() -> cache.get("k")).hasMessageContaining("NOPERM");
        assertThatThrownBy(() -> manager(URI.create(redis.uri() + "/1"))).hasMessageContaining("+select");
    }

    private void writeDuringAMigration(RedisCluster cluster) {
        String key = "shop:c:moving";
        Cache<String, String> cache = manager(cluster.uri()).createCache(Apps.CACHE, Apps.strings());
        RedisServer target = cluster.primaries().get(1 - cluster.primaries().indexOf(cluster.primaryOf(key)));
        cluster.beginMigration(RedisCluster.slotOf(key.getBytes(UTF_8)), target);

        cache.put("moving", "a");

        assertThat(cache.getAndPut("moving", "b")).isEqualTo("a");
    }

    private void recoverFromAnOutage(RedisServer redis) {
        Cache<String, String> cache = manager(redis.uri(), "timeout=500ms").createCache(Apps.CACHE, Apps.strings());
        redis.freeze();
        await().until(() ->
                cache.get("k") == null && !log.about("is unavailable").isEmpty());
        redis.thaw();

        await().ignoreExceptions().until(() -> cache.putIfAbsent("after", "v"));
    }

    private CacheManager manager(URI uri, String... more) {
        return apps.manager(
                uri,
                Stream.concat(Stream.of("key-prefix=shop", "username=shop", "password=PASSWORD"), Stream.of(more))
                        .toArray(String[]::new));
    }

    private static List<String> rules(String pattern) throws IOException {
        Matcher text = Pattern.compile(pattern).matcher(Files.readString(PAGE));
        assertThat(text.find()).as(pattern).isTrue();
        return List.of(text.group(1).strip().split("\\s+", -1));
    }

    private static void setUser(RedisServer server, List<String> rules) {
        try (Jedis jedis = server.connect()) {
            jedis.aclSetUser("shop", rules.toArray(String[]::new));
            jedis.aclLogReset();
        }
    }

    private static void assertNothingWasDenied(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            assertThat(jedis.aclLog().stream().map(AccessControlLogEntry::getObject))
                    .as("ACL LOG")
                    .isEmpty();
        }
    }

    private static Set<String> commandsRun(List<RedisServer> servers) {
        Set<String> commands = new TreeSet<>();
        for (RedisServer server : servers) {
            try (Jedis jedis = server.connect()) {
                COMMAND_RUN.matcher(jedis.info("commandstats")).results().forEach(line -> commands.add(line.group(1)));
            }
        }
        return commands;
    }
}
