package io.redjay.bench.contenders;

import io.redjay.bench.measure.Stage;

/** A client library in one set-up. It connects only when asked for a store, which happens in its own JVM. */
public interface Contender extends Labelled {
    <V> Store<V> store(Stage stage, Class<V> type);
}
