package io.redjay.bench.contenders;

import io.redjay.bench.measure.Stage;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;

/** A contender that can also run the rows that need JCache itself. */
public interface JCacheContender extends FullContender {

    <K, V> Cache<K, V> cache(Stage stage, MutableConfiguration<K, V> configuration);

    @Override
    default <K, V> FullStore<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
        return new JCacheStore<>(cache(stage, new MutableConfiguration<K, V>().setTypes(keyType, type)));
    }

    static <V> MutableConfiguration<String, V> configuration(Class<V> type) {
        return new MutableConfiguration<String, V>().setTypes(String.class, type);
    }
}
