package io.redjay.bench.contenders;

import io.redjay.bench.measure.Stage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.LocalCachedMapOptions;
import org.redisson.api.options.LocalCachedMapOptions.EvictionPolicy;
import org.redisson.client.codec.Codec;
import org.redisson.client.codec.StringCodec;
import org.redisson.codec.CompositeCodec;
import org.redisson.codec.Kryo5Codec;
import org.redisson.config.Config;
import org.redisson.jcache.configuration.RedissonConfiguration;

/** Redisson's caches. Each is one Redis hash, and so lives on one primary: spreading it is a paid feature. */
public final class Redissons {
    private static final int UNBOUNDED = 0;

    /** Without the TCK's system property, which would switch it to a slower path with locks. */
    public static final JCacheContender JCACHE = new JCache("Redisson JCache");

    public static final Contender MAP = new PlainMap("Redisson RMap");
    public static final Contender LOCAL_MAP = new LocalMap("RLocalCachedMap", false, UNBOUNDED);
    public static final Contender LOCAL_MAP_OBJECT_KEYS =
            new LocalMap("RLocalCachedMap, useObjectAsCacheKey", true, UNBOUNDED);

    private Redissons() {}

    /** {@link #LOCAL_MAP_OBJECT_KEYS}, with room for only so many entries. */
    public static Contender localMapOfAtMost(int entries) {
        return new LocalMap("Redisson RLocalCachedMap", true, entries);
    }

    /** With the default pool, of 64 connections a primary. */
    static RedissonClient connect(Stage stage, Class<?> keyType, Class<?> type) {
        Codec values = codec(type);
        Config config = new Config().setCodec(new CompositeCodec(codec(keyType), values, values));
        Address address = Address.of(stage);
        config.setUsername(address.parts().user()).setPassword(address.parts().password());
        List<String> servers = address.parts().seeds().stream()
                .map(seed -> address.scheme() + seed)
                .toList();
        if (stage.isCluster()) {
            servers.forEach(config.useClusterServers()::addNodeAddress);
        } else {
            config.useSingleServer()
                    .setAddress(servers.get(0))
                    .setDatabase(address.parts().database());
        }
        RedissonClient client = Redisson.create(config);
        stage.onClose(() -> client.shutdown(0, 2, TimeUnit.SECONDS));
        return client;
    }

    /** Kryo is Redisson's default; plain UTF-8 is faster where it will do. */
    private static Codec codec(Class<?> type) {
        return type == String.class ? StringCodec.INSTANCE : new Kryo5Codec();
    }

    private record JCache(String label) implements JCacheContender {
        @Override
        public <K, V> Cache<K, V> cache(Stage stage, MutableConfiguration<K, V> configuration) {
            RedissonClient client = connect(stage, configuration.getKeyType(), configuration.getValueType());
            CacheManager manager = stage.own(Caching.getCachingProvider("org.redisson.jcache.JCachingProvider")
                    .getCacheManager());
            return manager.createCache(stage.namespace(), RedissonConfiguration.fromInstance(client, configuration));
        }
    }

    private record PlainMap(String label) implements Contender {
        @Override
        public <K, V> Store<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
            return new MapStore<>(connect(stage, keyType, type).getMap(stage.namespace()));
        }
    }

    /** Without a bound it keeps the default of no eviction policy, which spares a hit all bookkeeping. */
    private record LocalMap(String label, boolean objectKeys, int most) implements Contender {
        @Override
        public <K, V> Store<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
            // Without a hash tag in the name, the map's other keys would start with a brace, outside the namespace.
            return new MapStore<>(connect(stage, keyType, type)
                    .getLocalCachedMap(LocalCachedMapOptions.<K, V>name(stage.namespace() + "{map}")
                            .cacheSize(most)
                            .evictionPolicy(most == UNBOUNDED ? EvictionPolicy.NONE : EvictionPolicy.LRU)
                            .useObjectAsCacheKey(objectKeys)));
        }
    }

    private record MapStore<K, V>(RMap<K, V> map) implements Store<K, V> {
        @Override
        public @Nullable V get(K key) {
            return map.get(key);
        }

        @Override
        public void put(K key, V value) {
            map.fastPut(key, value);
        }

        @Override
        public Map<K, V> getAll(Set<K> keys) {
            return map.getAll(keys);
        }

        @Override
        public void putAll(Map<K, V> entries) {
            map.putAll(entries);
        }
    }
}
