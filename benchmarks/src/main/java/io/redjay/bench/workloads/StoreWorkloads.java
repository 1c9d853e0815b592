package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;
import static java.util.Objects.requireNonNull;

import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;

/** Workloads that every contender can run. */
public final class StoreWorkloads {
    static final String MISSED = "a get missed an entry that was put";

    /** More than the default budget holds, in the usual heap. */
    private static final int OVERFILLING_ENTRIES = 500_000;

    /** An index that no timed call reaches. */
    private static final long FAR = 1_000_000_000;

    private StoreWorkloads() {}

    /** Gets of entries that have all been read before, and so are in the near cache, if there is one. */
    public static <K, V> Workload hit(Contender contender, Stage stage, Dataset<K, V> data) {
        return hit(data.storeOf(contender, stage), data);
    }

    static <K, V> Workload hit(Store<K, V> store, Dataset<K, V> data) {
        data.load(store);
        data.readBack(store);
        return gets(store, data, thread -> Draws.uniform(data.size(), thread));
    }

    /** For contenders without a near cache. */
    public static <K, V> Workload get(Contender contender, Stage stage, Dataset<K, V> data) {
        return gets(loaded(contender, stage, data), data, thread -> Draws.uniform(data.size(), thread));
    }

    /** Of Zipf-distributed keys, too many for a near cache. */
    public static <K, V> Workload skewedGet(Contender contender, Stage stage, Dataset<K, V> data) {
        data.load(data.storeOf(writerFor(contender), stage));
        Store<K, V> store = data.storeOf(contender, stage);
        // The first keys are the most popular, so this is roughly what a near cache holds in the long run.
        data.sized(Math.min(data.size(), 100_000)).readBack(store);
        return gets(store, data, Draws.zipf(data.size()));
    }

    static <K, V> Workload gets(Store<K, V> store, Dataset<K, V> data, IntFunction<Draws> draws) {
        return thread -> {
            Draws order = draws.apply(thread);
            return n -> requireNonNull(store.get(data.key(order.at(n))), MISSED);
        };
    }

    /** Gets of entries that another client wrote, and that nobody reads again. A near cache is full from the start. */
    public static Workload coldGet(Contender contender, Stage stage) {
        Dataset<String, String> data = Dataset.strings();
        Store<String, String> writer = data.storeOf(writerFor(contender), stage);
        Store<String, String> store = data.storeOf(contender, stage);
        for (long first = 0; contender instanceof Redjay && first < OVERFILLING_ENTRIES; first += Dataset.BATCH) {
            Map<String, String> batch = data.entries(FAR + first, FAR + first + Dataset.BATCH);
            writer.putAll(batch);
            Dataset.checkSame(store.getAll(batch.keySet()), batch);
        }
        return new FreshKeys(stage, data, writer::putAll, (key, value) -> Dataset.checkSame(store.get(key), value));
    }

    /** One that stores entries as the contender does, and keeps no copies. */
    private static Contender writerFor(Contender contender) {
        return contender instanceof Redjay ? Redjay.NEAR_CACHE_OFF : contender;
    }

    public static <K, V> Workload put(Contender contender, Stage stage, Dataset<K, V> data) {
        return new Puts<>(data.storeOf(contender, stage), data);
    }

    /** 95% gets and 5% puts, both of Zipf-distributed keys. */
    public static Workload readMostly(Contender contender, Stage stage) {
        return mixed(contender, stage, 95, Draws.zipf(Dataset.KEYS));
    }

    /** 10% gets and 90% puts, of any key. */
    public static Workload writeMostly(Contender contender, Stage stage) {
        return mixed(contender, stage, 10, thread -> Draws.uniform(Dataset.KEYS, thread));
    }

    private static Workload mixed(Contender contender, Stage stage, int getPercent, IntFunction<Draws> draws) {
        Dataset<String, String> data = Dataset.strings();
        Store<String, String> store = data.storeOf(contender, stage);
        data.load(store);
        data.readBack(store);
        return thread -> {
            Draws order = draws.apply(thread);
            Draws percent = Draws.uniform(100, ~thread);
            return n -> {
                String key = data.key(order.at(n));
                if (percent.at(n) < getPercent) {
                    return requireNonNull(store.get(key), MISSED);
                }
                store.put(key, data.value(n));
                return key;
            };
        };
    }

    public static Workload getAll(Contender contender, Stage stage) {
        Dataset<String, String> data = Dataset.strings();
        return getAll(loaded(contender, stage, data), data, Dataset.BATCH);
    }

    public static Workload getAll(Store<String, String> store, Dataset<String, String> data, int length) {
        List<Set<String>> batches = data.batches(length).map(Map::keySet).toList();
        return thread -> n -> {
            Set<String> keys = batches.get((int) (n % batches.size()));
            Map<String, String> found = store.getAll(keys);
            check(found.size() == keys.size(), MISSED);
            return found;
        };
    }

    public static Workload putAll(Contender contender, Stage stage) {
        Dataset<String, String> data = Dataset.strings();
        return putAll(data.storeOf(contender, stage), data, Dataset.BATCH);
    }

    static Workload putAll(Store<String, String> store, Dataset<String, String> data, int length) {
        List<Map<String, String>> batches = data.batches(length).toList();
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                return n -> {
                    store.putAll(batches.get((int) (n % batches.size())));
                    return store;
                };
            }

            @Override
            public void afterBurst() {
                check(batches.get(0).equals(store.getAll(batches.get(0).keySet())), "a putAll did not arrive");
            }
        };
    }

    public static <K, V> Store<K, V> loaded(Contender contender, Stage stage, Dataset<K, V> data) {
        Store<K, V> store = data.storeOf(contender, stage);
        data.load(store);
        data.checkLoaded(store);
        return store;
    }

    /** Small gets, while another thread puts and gets 2 MB values through the same client as fast as it can. */
    public static Workload getBesideLargeValues(Contender contender, Stage stage) {
        Store<String, byte[]> store = contender.store(stage, String.class, byte[].class);
        Workload small = hit(store, Dataset.randomBytes(100));
        Dataset<String, byte[]> large = Dataset.randomBytes(2_000_000);
        AtomicBoolean streaming = new AtomicBoolean();
        Runnable stream = () -> {
            for (long n = 0; streaming.get(); n++) {
                String key = "large-" + n % large.size();
                store.put(key, large.value(n));
                requireNonNull(store.get(key), MISSED);
            }
        };
        return new Workload() {
            private CompletableFuture<Void> streamer = new CompletableFuture<>();

            @Override
            public Operation operation(int thread) {
                return small.operation(thread);
            }

            @Override
            public void beforeBurst() {
                streaming.set(true);
                streamer = CompletableFuture.runAsync(stream, task -> new Thread(task, "streamer").start());
            }

            @Override
            public void afterBurst() {
                streaming.set(false);
                streamer.join();
            }
        };
    }
}
