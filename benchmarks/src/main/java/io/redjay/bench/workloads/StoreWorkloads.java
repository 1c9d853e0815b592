package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;
import static java.util.Objects.requireNonNull;

import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Workloads that every contender can run. */
public final class StoreWorkloads {
    private static final String MISSED = "a get missed an entry that was put";

    private StoreWorkloads() {}

    public static <V> Workload get(Contender contender, Stage stage, Dataset<V> data) {
        return get(contender.store(stage, data.type), data);
    }

    static <V> Workload get(Store<V> store, Dataset<V> data) {
        data.loadAndReadBack(store);
        String[] keys = data.keys;
        return thread -> {
            Draws order = Draws.uniform(keys.length, thread);
            return n -> requireNonNull(store.get(keys[order.at(n)]), MISSED);
        };
    }

    public static <V> Workload put(Contender contender, Stage stage, Dataset<V> data) {
        return new Puts<>(contender.store(stage, data.type), data);
    }

    /** 95% gets and 5% puts, both of Zipf-distributed keys. */
    public static Workload readMostly(Contender contender, Stage stage) {
        Dataset<String> data = Dataset.strings();
        Store<String> store = contender.store(stage, data.type);
        data.loadAndReadBack(store);
        return thread -> {
            Draws order = Draws.zipf(data.size(), thread);
            Draws percent = Draws.uniform(100, ~thread);
            return n -> {
                String key = data.keys[order.at(n)];
                if (percent.at(n) < 95) {
                    return requireNonNull(store.get(key), MISSED);
                }
                store.put(key, data.value(n));
                return key;
            };
        };
    }

    public static Workload getAll(Contender contender, Stage stage) {
        Dataset<String> data = Dataset.strings();
        Store<String> store = contender.store(stage, data.type);
        data.load(store);
        List<Map<String, String>> batches = data.batches();
        batches.forEach(batch -> check(batch.equals(store.getAll(batch.keySet())), "getAll returned other entries"));
        return thread -> n -> {
            Set<String> keys = batches.get((int) (n % batches.size())).keySet();
            Map<String, String> found = store.getAll(keys);
            check(found.size() == keys.size(), MISSED);
            return found;
        };
    }

    public static Workload putAll(Contender contender, Stage stage) {
        Dataset<String> data = Dataset.strings();
        Store<String> store = contender.store(stage, data.type);
        List<Map<String, String>> batches = data.batches();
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

    /** Small gets, while another thread puts and gets 2 MB values through the same client as fast as it can. */
    public static Workload getBesideLargeValues(Contender contender, Stage stage) {
        Store<byte[]> store = contender.store(stage, byte[].class);
        Workload small = get(store, Dataset.randomBytes(100));
        Dataset<byte[]> large = Dataset.randomBytes(2_000_000);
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
