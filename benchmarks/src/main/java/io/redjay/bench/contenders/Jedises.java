package io.redjay.bench.contenders;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.concurrent.ImmediateEventExecutor;
import io.redjay.bench.measure.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClusterPipeline;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.Response;
import redis.clients.jedis.csc.CacheConfig;

/** Jedis's cluster client, with one Redis key per entry. */
public enum Jedises implements Contender {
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
    public <V> Store<V> store(Stage stage, Class<V> type) {
        ExecutorService readers = ImmediateEventExecutor.INSTANCE;
        if (this == PIPELINE_SHARED_EXECUTOR) {
            readers = Executors.newFixedThreadPool(stage.primaries().size());
            stage.onClose(readers::shutdown);
        }
        JedisCodec<V> codec = this == WITH_LZ4 ? JedisCodec.of(type).compressed() : JedisCodec.of(type);
        return new JedisStore<>(stage.own(connect(stage)), readers, stage.keyPrefix(), codec);
    }

    private RedisClusterClient connect(Stage stage) {
        // No caller ever waits for a connection, not even with a background thread at work.
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(stage.threads() + 1);
        pool.setMaxIdle(stage.threads() + 1);
        var builder = RedisClusterClient.builder()
                .nodes(Set.copyOf(stage.primaries()))
                .clientConfig(DefaultJedisClientConfig.builder().resp3().build())
                .poolConfig(pool);
        if (this == CLIENT_SIDE_CACHE) {
            builder.cacheConfig(CacheConfig.builder().maxSize(1_000_000).build());
        }
        return builder.build();
    }

    private record JedisStore<V>(RedisClusterClient client, ExecutorService readers, String prefix, JedisCodec<V> codec)
            implements Store<V> {

        @Override
        public @Nullable V get(String key) {
            byte[] bytes = client.get(redisKey(key));
            return bytes == null ? null : codec.decoder().apply(bytes);
        }

        @Override
        public void put(String key, V value) {
            client.set(redisKey(key), codec.encoder().apply(value));
        }

        @Override
        public Map<String, V> getAll(Set<String> keys) {
            List<Response<byte[]>> responses = new ArrayList<>(keys.size());
            try (ClusterPipeline pipeline = client.pipelined(readers)) {
                keys.forEach(key -> responses.add(pipeline.get(redisKey(key))));
            }
            Map<String, V> found = new HashMap<>(2 * keys.size());
            Iterator<Response<byte[]>> replies = responses.iterator();
            for (String key : keys) {
                byte[] bytes = replies.next().get();
                if (bytes != null) {
                    found.put(key, codec.decoder().apply(bytes));
                }
            }
            return found;
        }

        @Override
        public void putAll(Map<String, V> entries) {
            List<Response<String>> responses = new ArrayList<>(entries.size());
            try (ClusterPipeline pipeline = client.pipelined(readers)) {
                entries.forEach((key, value) -> responses.add(
                        pipeline.set(redisKey(key), codec.encoder().apply(value))));
            }
            // A pipeline reports an error only to those who ask.
            responses.forEach(Response::get);
        }

        private byte[] redisKey(String key) {
            return (prefix + key).getBytes(UTF_8);
        }
    }
}
