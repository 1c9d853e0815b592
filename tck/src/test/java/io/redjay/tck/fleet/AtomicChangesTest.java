package io.redjay.tck.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.tck.Threads;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.processor.MutableEntry;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class AtomicChangesTest extends TwoJvms {
    private static final int THREADS = 8;
    private static final int ROUNDS = 100;

    @Test
    void invokeLosesNoAddition() throws Exception {
        inBoth(member -> member.manager.createCache("counter", new MutableConfiguration<>()));

        List<Integer> sums = gather(member -> count(member.cache("counter"), 2_000));

        int total = 2 * THREADS * 2_000;
        assertThat(valuesOf("counter", 0)).containsExactly(total, total);
        assertThat(sums.stream().sorted().toList()).isEqualTo(oneTo(total));
    }

    @Test
    void putIfAbsentHasOneWinner() throws Exception {
        inBoth(member -> member.manager.createCache("claims", new MutableConfiguration<>()));
        for (int key : oneTo(ROUNDS)) {
            // Now each JVM remembers that the key is absent, which must not decide the race.
            assertThat(valuesOf("claims", key)).containsOnlyNulls();

            List<String> winners = gather(member -> Threads.race(THREADS, thread -> {
                        String caller = member.name + thread;
                        return member.cache("claims").putIfAbsent(key, caller) ? caller : null;
                    }))
                    .stream()
                    .filter(Objects::nonNull)
                    .toList();

            assertThat(winners).hasSize(1);
            assertThat(valuesOf("claims", key)).containsOnly(winners.get(0));
        }
    }

    @Test
    void theWriterHearsEachAdditionOnceAndInOrder() throws Exception {
        try (RedisServer record = RedisServer.start();
                Jedis history = record.connect()) {
            createWritingThrough("written-counter", record.uri());

            inBoth(member -> count(member.cache("written-counter"), 50));

            int total = 2 * THREADS * 50;
            assertThat(history.lrange("0", 0, -1)).map(Integer::valueOf).isEqualTo(oneTo(total));
            assertThat(valuesOf("written-counter", 0)).containsExactly(total, total);
        }
    }

    @Test
    void theStoreOfRecordAndTheCacheAgreeAfterARace() throws Exception {
        try (RedisServer record = RedisServer.start();
                Jedis history = record.connect()) {
            createWritingThrough("written", record.uri());
            for (int key : oneTo(ROUNDS)) {
                List<String> changes = gather(member -> Threads.race(
                                THREADS, thread -> change(member.cache("written"), key, member.name + thread, thread)))
                        .stream()
                        .filter(Objects::nonNull)
                        .toList();

                List<String> written = history.lrange(String.valueOf(key), 0, -1);
                assertThat(written).containsExactlyInAnyOrderElementsOf(changes);
                String last = written.getLast();
                assertThat(valuesOf("written", key)).containsOnly(last.equals(RecordWriter.DELETED) ? null : last);
            }
        }
    }

    private void createWritingThrough(String name, URI record) throws Exception {
        inBoth(member -> member.manager.createCache(
                name,
                new MutableConfiguration<Integer, Object>()
                        .setWriteThrough(true)
                        .setCacheWriterFactory(() -> new RecordWriter(record))));
    }

    /** Returns what the writer should have been told, or null if nothing. */
    private static String change(Cache<Integer, String> cache, int key, String value, int kind) {
        switch (kind) {
            case 0 -> cache.put(key, value);
            case 1 -> cache.putAll(Map.of(key, value));
            case 2 -> cache.getAndPut(key, value);
            case 3 -> {
                return cache.putIfAbsent(key, value) ? value : null;
            }
            case 4 -> {
                return cache.replace(key, value) ? value : null;
            }
            case 5 -> {
                cache.remove(key);
                return RecordWriter.DELETED;
            }
            default ->
                cache.invoke(key, (entry, arguments) -> {
                    entry.setValue(value);
                    return null;
                });
        }
        return value;
    }

    /** Returns the sum after each addition. */
    private static List<Integer> count(Cache<Integer, Integer> cache, int additionsPerThread) {
        List<List<Integer>> sums = Threads.race(THREADS, thread -> {
            List<Integer> own = new ArrayList<>();
            while (own.size() < additionsPerThread) {
                own.add(cache.invoke(0, (entry, arguments) -> addOne(entry)));
            }
            return own;
        });
        return sums.stream().flatMap(Collection::stream).toList();
    }

    private static int addOne(MutableEntry<Integer, Integer> entry) {
        int sum = entry.exists() ? entry.getValue() + 1 : 1;
        entry.setValue(sum);
        return sum;
    }

    private static List<Integer> oneTo(int last) {
        return IntStream.rangeClosed(1, last).boxed().toList();
    }
}
