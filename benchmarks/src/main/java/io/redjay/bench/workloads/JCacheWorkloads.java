package io.redjay.bench.workloads;

import static io.redjay.bench.contenders.JCacheContender.configuration;
import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.JCacheStore;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CompletionListenerFuture;
import javax.cache.processor.EntryProcessor;

/** Workloads for what JCache has beyond get and put. */
public final class JCacheWorkloads {
    /** For the bulk operations in which a peer takes one key at a time, and would make no call of the usual size in a round. */
    public static final int SMALL_BATCH = 100;

    private static final EntryProcessor<String, Long, Long> INCREMENT = (entry, arguments) -> {
        long next = entry.getValue() + 1;
        entry.setValue(next);
        return next;
    };

    private JCacheWorkloads() {}

    /** Gets that hit, in a cache with some feature turned on. */
    public static Workload hit(
            JCacheContender contender, Stage stage, Consumer<MutableConfiguration<String, String>> feature) {
        MutableConfiguration<String, String> configuration = configuration(String.class);
        feature.accept(configuration);
        return StoreWorkloads.hit(new JCacheStore<>(contender.cache(stage, configuration)), Dataset.strings());
    }

    public static Workload invoke(JCacheContender contender, Stage stage) {
        return counters(contender, stage, (cache, key, count) -> cache.invoke(key, INCREMENT) == count + 1);
    }

    public static Workload replace(JCacheContender contender, Stage stage) {
        return counters(contender, stage, (cache, key, count) -> cache.replace(key, count, count + 1));
    }

    /** Each thread has keys of its own, so it knows what every call must find. No key is contended. */
    private static Workload counters(JCacheContender contender, Stage stage, Increment increment) {
        Dataset<String, Long> data = Dataset.zeros();
        Cache<String, Long> cache = contender.cache(stage, configuration(data.type));
        data.load(new JCacheStore<>(cache));
        int share = data.size() / stage.threads();
        return thread -> {
            Draws order = Draws.uniform(share, thread);
            long[] counts = new long[share];
            return n -> {
                int own = order.at(n);
                check(increment.from(cache, data.key(thread * share + own), counts[own]++), "an increment was lost");
                return cache;
            };
        };
    }

    /** Of keys that are absent. */
    public static Workload putIfAbsent(JCacheContender contender, Stage stage) {
        Dataset<String, String> data = Dataset.strings();
        Cache<String, String> cache = contender.cache(stage, configuration(data.type));
        return thread -> n -> {
            check(cache.putIfAbsent(coldKey(stage, thread, n), data.value(n)), "an absent key was taken for present");
            return cache;
        };
    }

    /** Of keys never seen before, with a loader that costs nothing. */
    public static Workload readThrough(JCacheContender contender, Stage stage) {
        String loaded = Dataset.strings().value(0);
        Cache<String, String> cache = contender.cache(
                stage,
                configuration(String.class).setReadThrough(true).setCacheLoaderFactory(() -> new Constant(loaded)));
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                return n -> {
                    check(loaded.equals(cache.get(coldKey(stage, thread, n))), "a get did not load");
                    return cache;
                };
            }

            @Override
            public void afterBurst() {
                check(cache.containsKey(coldKey(stage, 0, 0)), "a loaded value was not stored");
            }
        };
    }

    public static Workload invokeAll(JCacheContender contender, Stage stage) {
        Dataset<String, Long> data = Dataset.zeros();
        Cache<String, Long> cache = contender.cache(stage, configuration(data.type));
        data.load(new JCacheStore<>(cache));
        List<Set<String>> batches = data.batches(SMALL_BATCH).map(Map::keySet).toList();
        return thread -> n -> {
            var results = cache.invokeAll(batches.get((int) (n % batches.size())), INCREMENT);
            check(results.size() == SMALL_BATCH, "invokeAll left out a key");
            results.values().forEach(result -> check(result.get() == n / batches.size() + 1, "an increment was lost"));
            return results;
        };
    }

    /** Replaces what is there, from a loader that costs nothing, and waits for the end. */
    public static Workload loadAll(JCacheContender contender, Stage stage) {
        Dataset<String, String> data = Dataset.strings();
        String loaded = data.value(0);
        Cache<String, String> cache =
                contender.cache(stage, configuration(String.class).setCacheLoaderFactory(() -> new Constant(loaded)));
        List<Set<String>> batches = data.batches(SMALL_BATCH).map(Map::keySet).toList();
        return new Workload() {
            private Set<String> last = Set.of();

            @Override
            public Operation operation(int thread) {
                return n -> {
                    CompletionListenerFuture done = new CompletionListenerFuture();
                    last = batches.get((int) (n % batches.size()));
                    cache.loadAll(last, true, done);
                    try {
                        done.get();
                    } catch (InterruptedException | ExecutionException e) {
                        throw new IllegalStateException("loadAll failed", e);
                    }
                    return cache;
                };
            }

            @Override
            public void afterBurst() {
                check(cache.getAll(last).size() == SMALL_BATCH, "a loaded value was not stored");
            }
        };
    }

    public static Workload iterate(JCacheContender contender, Stage stage) {
        return Sweep.iterating(sweepable(contender, stage));
    }

    public static Workload clear(JCacheContender contender, Stage stage) {
        return Sweep.clearing(sweepable(contender, stage));
    }

    private static Sweep.Target sweepable(JCacheContender contender, Stage stage) {
        Dataset<String, String> data = Dataset.strings();
        Cache<String, String> cache = contender.cache(stage, configuration(data.type));
        return new Sweep.Target(() -> data.load(new JCacheStore<>(cache)), cache::clear, () -> {
            int count = 0;
            for (Cache.Entry<String, String> entry : cache) {
                check(!entry.getKey().isEmpty() && !entry.getValue().isEmpty(), "iteration gave an empty entry");
                count++;
            }
            return count;
        });
    }

    static String coldKey(Stage stage, int thread, long n) {
        return Dataset.newKey(n * stage.threads() + thread);
    }

    private interface Increment {
        boolean from(Cache<String, Long> cache, String key, long count);
    }

    private record Constant(String value) implements CacheLoader<String, String> {
        @Override
        public String load(String key) {
            return value;
        }

        @Override
        public Map<String, String> loadAll(Iterable<? extends String> keys) {
            Map<String, String> loaded = new HashMap<>();
            keys.forEach(key -> loaded.put(key, value));
            return loaded;
        }
    }
}
