package io.redjay.bench.contenders;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.redjay.bench.measure.Stage;
import io.redjay.spring.boot.RedjayAutoConfiguration;
import io.redjay.spring.boot.RedjayCachingAutoConfiguration;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.redisson.spring.cache.RedissonSpringCacheManager;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;
import org.springframework.data.redis.serializer.RedisSerializer;

/** Spring's caching on one cache manager. The peers store strings as plain UTF-8, which is their fastest way. */
public enum SpringCaches implements Beans {
    /** The starter, with its defaults. */
    REDJAY("Redjay"),
    /** With a bound on its size and no expiry, so that a hit reads no clock. */
    CAFFEINE("Spring on Caffeine"),
    SPRING_DATA_REDIS("Spring Data Redis"),
    SPRING_DATA_REDIS_IMMEDIATE("Spring Data Redis, immediateWrites"),
    /** With no TTL, which would put it on a slower path. */
    REDISSON("Redisson Spring cache");

    @EnableCaching
    static class Caching {}

    private final String label;

    SpringCaches(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public <T> T bean(Stage stage, Class<T> type) {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.register(Caching.class, type);
        switch (this) {
            case REDJAY -> {
                Map<String, Object> settings =
                        Map.of("redjay.uri", stage.uri().toString(), "redjay.key-prefix", stage.namespace());
                context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("bench", settings));
                context.register(RedjayAutoConfiguration.class, RedjayCachingAutoConfiguration.class);
            }
            case CAFFEINE -> context.registerBean(CacheManager.class, SpringCaches::caffeine);
            case REDISSON ->
                context.registerBean(
                        CacheManager.class,
                        () -> new RedissonSpringCacheManager(Redissons.connect(stage, String.class, String.class)));
            case SPRING_DATA_REDIS, SPRING_DATA_REDIS_IMMEDIATE ->
                context.registerBean(CacheManager.class, () -> springData(stage));
        }
        context.refresh();
        return stage.own(context).getBean(type);
    }

    private static CacheManager caffeine() {
        CaffeineCacheManager manager = new CaffeineCacheManager();
        manager.setCaffeine(Caffeine.newBuilder().maximumSize(1_000_000));
        return manager;
    }

    private CacheManager springData(Stage stage) {
        List<String> nodes = stage.primaries().stream().map(Object::toString).toList();
        LettuceConnectionFactory connections = new LettuceConnectionFactory(new RedisClusterConfiguration(nodes));
        connections.start();
        stage.onClose(connections::destroy);
        return RedisCacheManager.builder(RedisCacheWriter.create(
                        connections, writer -> writer.immediateWrites(this == SPRING_DATA_REDIS_IMMEDIATE)))
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig()
                        .prefixCacheNameWith(stage.namespace() + ":")
                        .entryTtl(Duration.ofHours(1))
                        .serializeValuesWith(SerializationPair.fromSerializer(RedisSerializer.string())))
                .build();
    }
}
