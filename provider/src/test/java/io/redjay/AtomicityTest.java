package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.EntryProcessorResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditional operations, entry processors and write-through, between two managers. */
class AtomicityTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisCluster redis = Servers.cluster();

    @Test
    void conditionsCompareWithEqualsAndNotBytes() {
        Cache<String, Map<String, String>> cache =
                apps.cache(redis.uri(), new RedjayConfiguration<String, Map<String, String>>());
        cache.put("k", new HashMap<>(Map.of("a", "1")));

        assertThat(cache.replace("k", new TreeMap<>(Map.of("a", "2")), Map.of()))
                .isFalse();
        assertThat(cache.replace("k", new TreeMap<>(Map.of("a", "1")), new HashMap<>(Map.of("b", "1"))))
                .isTrue();
        assertThat(cache.remove("k", new TreeMap<>(Map.of("b", "1")))).isTrue();
    }

    @Test
    void aProcessorThatOnlyReadsANearHitStaysLocal() {
        Cache<String, String> cache = apps.cache(redis.uri(), "max-staleness=1m");
        cache.invoke("k", append("v", () -> {}));
        long calls = Servers.reads(redis) + Servers.scripts(redis);

        String value = cache.invoke("k", (entry, arguments) -> entry.getValue());

        assertThat(value).isEqualTo("v");
        assertThat(Servers.reads(redis) + Servers.scripts(redis)).isEqualTo(calls);
    }

    @ParameterizedTest(name = "entry exists: {0}")
    @ValueSource(booleans = {true, false})
    void aProcessorRunsAgainIfItsEntryChanged(boolean exists) {
        Cache<String, String> cache = apps.cache(redis.uri());
        Cache<String, String> other = apps.cache(redis.uri());
        if (exists) {
            cache.put("k", "old");
        }
        AtomicInteger runs = new AtomicInteger();

        cache.invoke("k", append("+", () -> {
            if (runs.incrementAndGet() == 1) {
                other.put("k", "new");
            }
        }));

        assertThat(cache.get("k")).isEqualTo("new+");
        assertThat(runs).hasValue(2);
    }

    @Test
    void aProcessorThatFailsChangesNothingAndHoldsNothing() {
        Cache<String, String> cache = apps.cache(redis.uri());

        assertThatThrownBy(() -> cache.invoke("k", (entry, arguments) -> {
                    entry.setValue("v");
                    throw new IllegalStateException("no");
                }))
                .isInstanceOf(EntryProcessorException.class)
                .hasRootCauseMessage("no");
        assertThat(Servers.keys(redis, apps.prefix() + "*")).isEmpty();
    }

    @Test
    void aSlowProcessorGetsItsTurnAtAKeyThatAFastOneKeepsChanging() throws Exception {
        Cache<String, Integer> fast = apps.cache(redis.uri(), new RedjayConfiguration<String, Integer>());
        Cache<String, Integer> slow = apps.cache(redis.uri(), new RedjayConfiguration<String, Integer>());
        fast.put("k", 0);
        AtomicInteger fastAdds = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();
        Future<?> adding = apps.start(() -> {
            while (!done.get()) {
                fast.invoke("k", add(1, () -> {}));
                fastAdds.incrementAndGet();
            }
        });

        for (int i = 0; i < 5; i++) {
            slow.invoke("k", add(1_000_000, () -> awaitProgressOrLock(fastAdds)));
        }
        done.set(true);
        adding.get();

        assertThat(iterate(slow)).containsEntry("k", 5_000_000 + fastAdds.get());
        assertThat(Servers.keys(redis, apps.prefix() + "*#lock*")).isEmpty();
    }

    @Test
    void aProcessorEndsEvenIfAPutVoidsEveryRun() {
        Cache<String, String> cache = apps.cache(redis.uri());
        Cache<String, String> other = apps.cache(redis.uri());
        cache.put("k", "0");
        AtomicInteger puts = new AtomicInteger();

        cache.invoke("k", append("+", () -> other.put("k", "put " + puts.incrementAndGet())));

        assertThat(puts).hasValueBetween(2, 10);
        assertThat(cache.get("k")).isEqualTo("put " + puts.get());
    }

    @Test
    void invokeAllCommitsEachEntryOnItsOwnTerms() {
        Cache<String, String> cache = apps.cache(redis.uri());
        Cache<String, String> other = apps.cache(redis.uri());
        cache.putAll(Map.of("calm", "v", "raced", "v", "failing", "v"));

        Map<String, EntryProcessorResult<String>> results =
                cache.invokeAll(Set.of("calm", "raced", "failing", "absent"), (entry, arguments) -> {
                    if (entry.getKey().equals("failing")) {
                        throw new IllegalStateException("no");
                    }
                    return append("+", () -> other.replace("raced", "v", "w")).process(entry);
                });

        assertThat(iterate(cache)).isEqualTo(Map.of("calm", "v+", "raced", "w+", "failing", "v", "absent", "+"));
        assertThat(results.get("raced").get()).isEqualTo("w+");
        assertThatThrownBy(() -> results.get("failing").get()).hasRootCauseMessage("no");
    }

    @Test
    void aSecondWriterWaitsForTheFirstToFinishBothWrites() throws Exception {
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> first = apps.cache(redis.uri(), database.writeThrough());
        Cache<String, String> second = apps.cache(redis.uri(), database.writeThrough());
        Gate writing = new Gate();
        database.afterWrite = key -> writing.pass();

        Future<?> slow = apps.start(() -> first.put("k", "first"));
        writing.awaitArrival();
        apps.cache(redis.uri()).put("k", "a put cannot void the lock");
        Future<?> waiting = apps.start(() -> second.put("k", "second"));
        await().during(Duration.ofSeconds(5)).until(() -> !waiting.isDone());
        writing.open();
        slow.get();
        waiting.get();

        assertThat(database.writes).containsExactly("k=first", "k=second");
        assertThat(iterate(first)).isEqualTo(Map.of("k", "second"));
    }

    @ParameterizedTest(name = "by a processor: {0}")
    @ValueSource(booleans = {false, true})
    void aWriterThatLostItsLockDeletesTheEntry(boolean byProcessor) throws Exception {
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> first = apps.cache(redis.uri(), database.writeThrough());
        Gate writing = new Gate();
        database.afterWrite = key -> writing.pass();

        Future<?> slow = apps.start(
                byProcessor
                        ? () -> first.invoke("k", append("first", () -> {}))
                        : (Runnable) () -> first.put("k", "first"));
        writing.awaitArrival();
        String lock = Servers.keys(redis, apps.prefix() + "*#lock*").iterator().next();
        apps.plain(redis, "k", jedis -> jedis.del(lock));
        apps.cache(redis.uri(), database.writeThrough()).put("k", "second");
        writing.open();
        slow.get();

        assertThat(database.writes).containsExactly("k=first", "k=second");
        assertThat(iterate(first)).isEmpty();
    }

    @Test
    void anEntryThatCouldNotFollowItsWriterIsDeletedOnceRedisIsBack() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> cache = apps.cache(network.uri(), database.writeThrough(), "timeout=1s");
        cache.put("k", "old");
        database.afterWrite = key -> {
            network.silence();
            network.cutConnections();
        };

        assertThatThrownBy(() -> cache.put("k", "new")).isInstanceOf(CacheException.class);
        network.cutConnections();
        network.resume();

        await().atMost(Duration.ofSeconds(30)).until(() -> apps.ttl(Servers.single(), "k") == -2);
    }

    @Test
    void overlappingBulkWritesNeitherDeadlockNorDisagree() throws Exception {
        SystemOfRecord database = new SystemOfRecord();
        List<Cache<String, String>> caches = List.of(
                apps.cache(redis.uri(), database.writeThrough()), apps.cache(redis.uri(), database.writeThrough()));

        apps.inParallel(4, thread -> {
            for (int round = 0; round < 20; round++) {
                TreeMap<String, String> entries = new TreeMap<>(numbered(20, thread + "/" + round + "/"));
                caches.get(thread % 2).putAll(thread < 2 ? entries : entries.descendingMap());
            }
        });

        assertThat(database.writes).hasSize(4 * 20 * 20).doesNotHaveDuplicates();
        assertThat(iterate(caches.get(0))).isEqualTo(database.rows);
    }

    /** Takes as long as the fast caller needs for a change, or for joining the queue behind our lock. */
    private void awaitProgressOrLock(AtomicInteger fastAdds) {
        int before = fastAdds.get();
        String lock = apps.prefix() + ":c#lock:{" + apps.redisKey("k") + "}";
        await().pollInterval(Duration.ofMillis(5)).until(() -> {
            String queue = apps.plain(redis, "k", jedis -> jedis.get(lock));
            return fastAdds.get() > before + 1 || (queue != null && queue.split(" ", -1).length == 4);
        });
    }

    private static EntryProcessor<String, String, String> append(String suffix, Runnable meanwhile) {
        return (entry, arguments) -> {
            entry.setValue((entry.exists() ? entry.getValue() : "") + suffix);
            meanwhile.run();
            return entry.getValue();
        };
    }

    private static EntryProcessor<String, Integer, Void> add(int amount, Runnable meanwhile) {
        return (entry, arguments) -> {
            entry.setValue(entry.getValue() + amount);
            meanwhile.run();
            return null;
        };
    }
}
