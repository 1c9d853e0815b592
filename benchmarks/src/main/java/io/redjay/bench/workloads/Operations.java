package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.contenders.FullContender;
import io.redjay.bench.contenders.FullStore;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Workloads for the operations of a {@link FullStore}, on entries that are there. For one thread. */
public final class Operations {
    private final Dataset<String, String> data = Dataset.strings();
    private final Stage stage;
    private final FullStore<String, String> store;

    public Operations(FullContender contender, Stage stage) {
        this.stage = stage;
        this.store = contender.store(stage, String.class, String.class);
    }

    public Workload containsKey() {
        data.load(store);
        check(!store.containsKey("absent"), "an absent key was taken for present");
        Draws order = Draws.uniform(data.size(), 0);
        return thread -> n -> {
            check(store.containsKey(data.key(order.at(n))), StoreWorkloads.MISSED);
            return store;
        };
    }

    public Workload remove() {
        return removing((key, value) -> check(store.remove(key), "a remove missed an entry that was put"));
    }

    public Workload getAndRemove() {
        return removing((key, value) -> Dataset.checkSame(store.getAndRemove(key), value));
    }

    private Workload removing(FreshKeys.Use use) {
        return new FreshKeys(stage, data, store::putAll, use).removing(store::containsKey);
    }

    public Workload getAndPut() {
        return swapping(store::getAndPut);
    }

    public Workload getAndReplace() {
        return swapping(store::getAndReplace);
    }

    private Workload swapping(BiFunction<String, String, @Nullable String> swap) {
        data.load(store);
        String[] held = IntStream.range(0, data.size()).mapToObj(data::value).toArray(String[]::new);
        Draws order = Draws.uniform(data.size(), 0);
        return thread -> n -> {
            int index = order.at(n);
            String old = held[index];
            held[index] = data.value(n);
            Dataset.checkSame(swap.apply(data.key(index), held[index]), old);
            return old;
        };
    }

    /** Of all {@link Dataset#KEYS} keys in one call. */
    public Workload removeAll() {
        Set<String> keys = data.entries(0, data.size()).keySet();
        return Sweep.clearing(new Sweep.Target(
                () -> data.load(store),
                () -> store.removeAll(keys),
                () -> store.getAll(keys).size()));
    }
}
