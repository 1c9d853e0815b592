package io.redjay.bench.contenders;

import io.redjay.bench.measure.Stage;

/** A contender that can also run the rows that need a {@link FullStore}. */
public interface FullContender extends Contender {
    @Override
    <K, V> FullStore<K, V> store(Stage stage, Class<K> keyType, Class<V> type);
}
