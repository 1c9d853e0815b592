package io.redjay.bench.contenders;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.Response;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;

/** One Redis key per entry. A batch is one command on a single server, and a pipeline in a cluster. */
record JedisStore<K, V>(UnifiedJedis client, ExecutorService readers, String prefix, JedisCodec<V> codec)
        implements FullStore<K, V> {

    @Override
    public @Nullable V get(K key) {
        return decode(client.get(redisKey(key)));
    }

    @Override
    public void put(K key, V value) {
        client.set(redisKey(key), encode(value));
    }

    @Override
    public boolean containsKey(K key) {
        return client.exists(redisKey(key));
    }

    @Override
    public boolean remove(K key) {
        return client.del(redisKey(key)) == 1;
    }

    @Override
    public @Nullable V getAndPut(K key, V value) {
        return decode(client.setGet(redisKey(key), encode(value)));
    }

    @Override
    public @Nullable V getAndRemove(K key) {
        return decode(client.getDel(redisKey(key)));
    }

    @Override
    public @Nullable V getAndReplace(K key, V value) {
        return decode(client.setGet(
                redisKey(key), encode(value), SetParams.setParams().xx()));
    }

    @Override
    public Map<K, V> getAll(Set<K> keys) {
        Iterator<byte[]> replies = client instanceof RedisClusterClient cluster
                ? pipelined(cluster, keys, (pipeline, key) -> pipeline.get(redisKey(key)))
                        .iterator()
                : client.mget(redisKeys(keys)).iterator();
        Map<K, V> found = new HashMap<>(2 * keys.size());
        for (K key : keys) {
            V value = decode(replies.next());
            if (value != null) {
                found.put(key, value);
            }
        }
        return found;
    }

    @Override
    public void putAll(Map<K, V> entries) {
        if (client instanceof RedisClusterClient cluster) {
            pipelined(
                    cluster,
                    entries.entrySet(),
                    (pipeline, entry) -> pipeline.set(redisKey(entry.getKey()), encode(entry.getValue())));
            return;
        }
        List<byte[]> words = new ArrayList<>(2 * entries.size());
        entries.forEach((key, value) -> {
            words.add(redisKey(key));
            words.add(encode(value));
        });
        client.mset(words.toArray(byte[][]::new));
    }

    @Override
    public void removeAll(Set<K> keys) {
        if (client instanceof RedisClusterClient cluster) {
            pipelined(cluster, keys, (pipeline, key) -> pipeline.del(redisKey(key)));
        } else {
            client.del(redisKeys(keys));
        }
    }

    private <T, R> List<R> pipelined(
            RedisClusterClient cluster, Set<T> items, BiFunction<AbstractPipeline, T, Response<R>> command) {
        List<Response<R>> responses = new ArrayList<>(items.size());
        try (AbstractPipeline pipeline = cluster.pipelined(readers)) {
            items.forEach(item -> responses.add(command.apply(pipeline, item)));
        }
        // A pipeline reports an error only to those who ask.
        List<R> replies = new ArrayList<>(items.size());
        responses.forEach(response -> replies.add(response.get()));
        return replies;
    }

    private byte[][] redisKeys(Set<K> keys) {
        return keys.stream().map(this::redisKey).toArray(byte[][]::new);
    }

    private byte[] redisKey(K key) {
        return (prefix + key).getBytes(UTF_8);
    }

    private byte[] encode(V value) {
        return codec.encoder().apply(value);
    }

    private @Nullable V decode(byte @Nullable [] bytes) {
        return bytes == null ? null : codec.decoder().apply(bytes);
    }
}
