package io.redjay.tck.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.tck.Threads;
import io.redjay.tck.annotations.Application;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;

/** Two Spring Boot applications, each in a JVM of its own, which start before their Redis does. */
class SpringBootFleetTest extends TwoJvms {
    static class Prices {
        @Cacheable(cacheNames = "prices", key = "#p0")
        public String find(String sku, Supplier<String> query) {
            return query.get();
        }

        @Cacheable(cacheNames = "prices", key = "#p0", sync = true)
        public String findOnce(String sku, Supplier<String> query) {
            return query.get();
        }

        @CacheEvict("prices")
        public void evict(String sku) {}
    }

    /** A query that ends when the test says so. */
    private record SlowQuery(AtomicInteger runs, CompletableFuture<String> answer) implements Supplier<String> {
        SlowQuery() {
            this(new AtomicInteger(), new CompletableFuture<>());
        }

        @Override
        public String get() {
            runs.incrementAndGet();
            return answer.join();
        }
    }

    @AutoClose
    private RedisServer redis;

    private List<String> servedWhileDown;

    @BeforeAll
    void startWithoutRedis() throws Exception {
        redis = RedisServer.start();
        redis.kill();
        URI uri = redis.uri();
        servedWhileDown = gather(member -> {
            Properties settings = new Properties();
            settings.put("spring.data.redis.url", uri.toString());
            member.keep(Application.spring(settings, List.of(Prices.class)));
            return List.of(
                    find(member, "tea", "1"),
                    find(member, "tea", "2"),
                    prices(member).findOnce("tea", () -> "3"));
        });
        redis.restart();
        inBoth(member -> await().until(() -> {
            find(member, member.name, "stored");
            return find(member, member.name, "not yet").equals("stored");
        }));
    }

    @Test
    void bothStartAndServeWhileRedisIsDown() {
        assertThat(servedWhileDown).containsExactly("1", "2", "3", "1", "2", "3");
    }

    @Test
    void aColdSynchronizedKeyRunsTheMethodOnce() throws Exception {
        inBoth(member -> {
            SlowQuery query = member.keep(new SlowQuery());
            Threads<String> callers =
                    member.keep(new Threads<>(8, thread -> prices(member).findOnce("cold", query)));
            await().until(callers::allWaitInRedjay);
        });
        inBoth(member -> member.kept(SlowQuery.class).answer().complete("from " + member.name));
        assertThat(gather(SpringBootFleetTest::results).stream().distinct()).hasSize(1);
        assertThat(askBoth(member -> member.kept(SlowQuery.class).runs().get())).containsExactlyInAnyOrder(0, 1);
    }

    @Test
    void anEvictionInOneReachesTheOther() throws Exception {
        assertThat(second.<List<String>>ask(
                        member -> List.of(find(member, "milk", "old"), find(member, "milk", "new"))))
                .containsOnly("old");
        first.run(member -> prices(member).evict("milk"));
        await().until(() -> second.ask(member -> find(member, "milk", "new")).equals("new"));
    }

    @Test
    void anEvictionDuringASlowMethodIsNotUndone() throws Exception {
        first.run(member -> {
            SlowQuery query = member.keep(new SlowQuery());
            member.keep(new Threads<>(1, thread -> prices(member).find("salt", query)));
            await().until(() -> query.runs().get() == 1);
        });
        second.run(member -> prices(member).evict("salt"));
        first.run(member -> member.kept(SlowQuery.class).answer().complete("old"));
        assertThat(first.ask(SpringBootFleetTest::results)).containsExactly("old");
        assertThat(askBoth(member -> find(member, "salt", "new"))).containsOnly("new");
    }

    private static Prices prices(Member member) {
        return member.kept(Application.class).bean(Prices.class);
    }

    private static String find(Member member, String sku, String inDatabase) {
        return prices(member).find(sku, () -> inDatabase);
    }

    @SuppressWarnings("unchecked") // these tests keep no other callers
    private static List<String> results(Member member) {
        return member.kept(Threads.class).results();
    }
}
