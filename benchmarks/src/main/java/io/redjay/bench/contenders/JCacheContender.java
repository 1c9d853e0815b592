package io.redjay.bench.contenders;

import io.redjay.bench.measure.Stage;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;

/** A contender that can also run the rows that need JCache itself. */
public interface JCacheContender extends Contender {

    <V> Cache<String, V> cache(Stage stage, MutableConfiguration<String, V> configuration);

    @Override
    default <V> Store<V> store(Stage stage, Class<V> type) {
        return new JCacheStore<>(cache(stage, configuration(type)));
    }

    static <V> MutableConfiguration<String, V> configuration(Class<V> type) {
        return new MutableConfiguration<String, V>().setTypes(String.class, type);
    }
}
