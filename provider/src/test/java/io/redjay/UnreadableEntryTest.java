package io.redjay;

import static io.redjay.harness.Apps.strings;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.cache.processor.EntryProcessor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An entry's key that holds a Redis list, or the value of an application with other classes. */
class UnreadableEntryTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisServer redis = Servers.single();

    @Test
    void toAListenerAWriteOverAListCreatesTheEntry() {
        Cache<String, String> cache = apps.cache(redis.uri());
        Recorder here = Recorder.listenTo(cache, false);
        Recorder elsewhere = Recorder.listenTo(apps.cache(redis.uri()), false);
        makeLists("put", "swapped", "added");

        cache.put("put", "1");
        assertThat(cache.getAndPut("swapped", "2")).isNull();
        assertThat(cache.putIfAbsent("added", "3")).isTrue();

        assertThat(List.of("put", "swapped", "added")).map(cache::get).containsExactly("1", "2", "3");
        here.awaitExactly("CREATED put 1", "CREATED swapped 2", "CREATED added 3");
        elsewhere.awaitExactly("CREATED put 1", "CREATED swapped 2", "CREATED added 3");
    }

    @Test
    void whatReplacesAListGetsTheLifeOfANewEntry() {
        Cache<String, String> cache = apps.cache(
                redis.uri(), strings().setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_HOUR)));
        makeLists("put", "swapped");

        cache.put("put", "1");
        assertThat(cache.getAndPut("swapped", "2")).isNull();

        assertThat(apps.ttl(redis, "put")).isPositive();
        assertThat(apps.ttl(redis, "swapped")).isPositive();
    }

    @Test
    void aListIsNoEntryToReplace() {
        Cache<String, String> cache = apps.cache(redis.uri());
        makeLists("k");

        assertThat(cache.containsKey("k")).isFalse();
        assertThat(cache.replace("k", "v")).isFalse();
        assertThat(cache.getAndReplace("k", "v")).isNull();
        assertThat(typeOf("k")).isEqualTo("list");

        assertThat(cache.remove("k")).isFalse();
        assertThat(typeOf("k")).isEqualTo("none");
    }

    @Test
    void aProcessorThatOnlyReadsLeavesItAlone() {
        Cache<String, String> cache = apps.cache(redis.uri());
        Cache<String, Long> numbers = numbers();
        numbers.put("number", 7L);
        makeLists("list");
        EntryProcessor<String, String, String> reader = (entry, arguments) -> entry.getValue();

        assertThat(cache.invoke("number", reader)).isNull();
        assertThat(cache.invoke("list", reader)).isNull();

        assertThat(typeOf("list")).isEqualTo("list");
        assertThat(numbers.get("number")).isEqualTo(7);
    }

    @Test
    void ofManyProcessorsThatWouldReplaceItOneDoes() throws Exception {
        List<Cache<String, String>> caches = List.of(apps.cache(redis.uri()), apps.cache(redis.uri()));
        numbers().put("number", 7L);
        makeLists("list");
        for (String key : List.of("number", "list")) {
            AtomicInteger made = new AtomicInteger();
            CyclicBarrier together = new CyclicBarrier(8);

            apps.inParallel(8, thread -> {
                meet(together);
                String value = caches.get(thread % 2).invoke(key, (entry, arguments) -> {
                    if (!entry.exists()) {
                        entry.setValue("made " + made.incrementAndGet());
                    }
                    return entry.getValue();
                });
                assertThat(value).isEqualTo("made 1");
            });

            assertThat(made).hasValue(1);
        }
    }

    private Cache<String, Long> numbers() {
        return apps.cache(redis.uri(), new RedjayConfiguration<String, Long>().setTypes(String.class, Long.class));
    }

    private void makeLists(String... keys) {
        for (String key : keys) {
            apps.plain(redis, key, jedis -> jedis.rpush(apps.redisKey(key), "item"));
        }
    }

    private String typeOf(String key) {
        return apps.plain(redis, key, jedis -> jedis.type(apps.redisKey(key)));
    }

    private static void meet(CyclicBarrier barrier) {
        try {
            barrier.await();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
