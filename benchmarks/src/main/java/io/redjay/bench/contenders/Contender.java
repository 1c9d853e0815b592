package io.redjay.bench.contenders;

import io.redjay.bench.measure.Stage;

/** A client library in one set-up. It connects only when asked for a store, which happens in its own JVM. */
public interface Contender extends Labelled {
    <K, V> Store<K, V> store(Stage stage, Class<K> keyType, Class<V> type);
}
