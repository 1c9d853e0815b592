package io.redjay.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.ArrayList;
import java.util.Set;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.util.JedisURIHelper;

/** Stands for {@code redis-cli}, or any program that has never heard of Redjay. Touches only the demo's own keys. */
final class PlainRedis implements AutoCloseable {
    private final UnifiedJedis jedis;
    private final String keyPrefix;

    PlainRedis(URI redis, String keyPrefix) {
        this.keyPrefix = keyPrefix;
        // Jedis takes one host in a URI, and learns of the others from it.
        URI firstHost = URI.create(redis.toString().replaceFirst(",[^@/]*(/[^@]*)?$", "$1"));
        if (!JedisURIHelper.isValid(firstHost)) {
            throw new IllegalArgumentException("the URI must look like redis://host:port");
        }
        HostAndPort address = JedisURIHelper.getHostAndPort(firstHost);
        JedisClientConfig config = DefaultJedisClientConfig.builder(firstHost)
                .autoNegotiateProtocol(false)
                .build();
        try (Jedis probe = new Jedis(address, config)) {
            jedis = probe.info("cluster").contains("cluster_enabled:1")
                    ? RedisClusterClient.builder()
                            .nodes(Set.of(address))
                            .clientConfig(config)
                            .build()
                    : RedisClient.builder()
                            .hostAndPort(address)
                            .clientConfig(config)
                            .build();
        }
    }

    /** Each entry is one Redis key, and a string key appears in it as itself. */
    String keyOf(String sku) {
        return keyPrefix + ":" + Catalog.CACHE_NAME + ":" + sku;
    }

    void copy(String fromSku, String toSku) {
        byte[] stored = jedis.get(keyOf(fromSku).getBytes(UTF_8));
        jedis.set(keyOf(toSku).getBytes(UTF_8), stored, SetParams.setParams().keepTtl());
    }

    void delete(String sku) {
        jedis.del(keyOf(sku));
    }

    /** The Redis keys of the products. */
    Set<String> productKeys() {
        return scan(keyOf("sku-*"));
    }

    /** Deletes all that is under the prefix, and says whether nothing is left. It works even if Redjay did not. */
    boolean deleteAll() {
        try (AbstractPipeline pipeline = jedis.pipelined()) {
            scan(keyPrefix + ":*").forEach(pipeline::unlink);
        }
        return scan(keyPrefix + ":*").isEmpty();
    }

    private Set<String> scan(String pattern) {
        return Set.copyOf(jedis.scanIteration(1_000, pattern).collect(new ArrayList<>()));
    }

    @Override
    public void close() {
        jedis.close();
    }
}
