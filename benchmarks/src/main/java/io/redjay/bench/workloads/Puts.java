package io.redjay.bench.workloads;

import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Workload;

/** Puts of changing values under random keys. */
final class Puts<K, V> implements Workload {
    private final Store<K, V> store;
    private final Dataset<K, V> data;
    private final int firstKey;

    Puts(Store<K, V> store, Dataset<K, V> data) {
        this.store = store;
        this.data = data;
        this.firstKey = Draws.uniform(data.size(), 0).at(0);
    }

    @Override
    public Operation operation(int thread) {
        Draws order = Draws.uniform(data.size(), thread);
        return n -> {
            store.put(data.key(order.at(n)), data.value(n));
            return store;
        };
    }

    @Override
    public void afterBurst() {
        data.checkWritten(store, firstKey);
    }
}
