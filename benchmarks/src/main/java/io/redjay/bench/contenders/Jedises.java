package io.redjay.bench.contenders;

import io.netty.util.concurrent.ImmediateEventExecutor;
import io.redjay.bench.measure.Stage;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.csc.CacheConfig;

/** Jedis, with one Redis key per entry. */
public enum Jedises implements FullContender {
    POOLED("Jedis, pooled"),
    WITH_LZ4("Jedis with native LZ4"),
    CLIENT_SIDE_CACHE("Jedis, client-side cache"),
    // Left to itself a pipeline starts threads on every sync. Which remedy is faster depends on the machine.
    PIPELINE_SHARED_EXECUTOR("Jedis pipeline, shared executor"),
    PIPELINE_CALLER_THREAD("Jedis pipeline, caller's thread");

    private final String label;

    Jedises(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public <K, V> FullStore<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
        return open(stage, type, 1_000_000);
    }

    /** {@link #CLIENT_SIDE_CACHE}, with room for only so many entries. */
    public static Contender cachingAtMost(int entries) {
        return new Contender() {
            @Override
            public String label() {
                return CLIENT_SIDE_CACHE.label;
            }

            @Override
            public <K, V> Store<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
                return CLIENT_SIDE_CACHE.open(stage, type, entries);
            }
        };
    }

    private <K, V> FullStore<K, V> open(Stage stage, Class<V> type, int cachedEntries) {
        ExecutorService readers = ImmediateEventExecutor.INSTANCE;
        if (this == PIPELINE_SHARED_EXECUTOR) {
            readers = Executors.newFixedThreadPool(stage.primaries().size());
            stage.onClose(readers::shutdown);
        }
        JedisCodec<V> codec = this == WITH_LZ4 ? JedisCodec.of(type).compressed() : JedisCodec.of(type);
        return new JedisStore<>(stage.own(connect(stage, cachedEntries)), readers, stage.keyPrefix(), codec);
    }

    private UnifiedJedis connect(Stage stage, int cachedEntries) {
        // No caller ever waits for a connection, not even with a background thread at work.
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(stage.threads() + 1);
        pool.setMaxIdle(stage.threads() + 1);
        var config = Address.of(stage).jedis().resp3().build();
        var builder = stage.isCluster()
                ? RedisClusterClient.builder().nodes(Set.copyOf(stage.primaries()))
                : RedisClient.builder().hostAndPort(stage.primaries().get(0));
        builder.clientConfig(config);
        builder.poolConfig(pool);
        if (this == CLIENT_SIDE_CACHE) {
            builder.cacheConfig(CacheConfig.builder().maxSize(cachedEntries).build());
        }
        return builder.build();
    }
}
