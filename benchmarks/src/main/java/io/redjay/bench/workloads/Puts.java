package io.redjay.bench.workloads;

import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Workload;

/** Puts of changing values under random keys. */
final class Puts<V> implements Workload {
    private final Store<V> store;
    private final Dataset<V> data;
    private final int firstKey;

    Puts(Store<V> store, Dataset<V> data) {
        this.store = store;
        this.data = data;
        this.firstKey = Draws.uniform(data.size(), 0).at(0);
    }

    @Override
    public Operation operation(int thread) {
        Draws order = Draws.uniform(data.size(), thread);
        return n -> {
            store.put(data.keys[order.at(n)], data.value(n));
            return store;
        };
    }

    @Override
    public void afterBurst() {
        data.checkWritten(store, firstKey);
    }
}
