package io.redjay.bench.hibernate;

import com.github.benmanes.caffeine.jcache.spi.CaffeineCachingProvider;
import io.redjay.bench.measure.Stage;
import java.util.List;
import java.util.Map;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.hibernate.boot.registry.StandardServiceRegistry;
import org.hibernate.cache.spi.RegionFactory;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.redisson.hibernate.RedissonRegionFactory;
import org.redisson.hibernate.RedissonRegionNativeFactory;

/** Each with its defaults, and the query cache on. */
public enum SecondLevelCache {
    REDJAY("Redjay"),
    REDISSON("Redisson's factory"),

    /** On Redis 7.4's hash-field expiry, with fewer scripts. */
    REDISSON_NATIVE("Redisson's native factory"),
    CAFFEINE("hibernate-jcache on Caffeine"),
    NONE("no cache");

    private static final String FACTORY = "hibernate.cache.region.factory_class";

    public final String label;

    SecondLevelCache(String label) {
        this.label = label;
    }

    Map<String, Object> settings(Stage stage) {
        return switch (this) {
            case REDJAY ->
                Map.of(FACTORY, "redjay", "redjay.uri", stage.uri().toString(), "redjay.key-prefix", stage.namespace());
            case REDISSON ->
                Map.of(FACTORY, new RedissonRegionFactory() {
                    @Override
                    @SuppressWarnings("rawtypes") // as Redisson declares it
                    protected RedissonClient createRedissonClient(StandardServiceRegistry registry, Map settings) {
                        return redisson(stage);
                    }
                });
            case REDISSON_NATIVE ->
                Map.of(FACTORY, new RedissonRegionNativeFactory() {
                    @Override
                    @SuppressWarnings("rawtypes") // as Redisson declares it
                    protected RedissonClient createRedissonClient(StandardServiceRegistry registry, Map settings) {
                        return redisson(stage);
                    }
                });
            case CAFFEINE -> Map.of(FACTORY, "jcache", "hibernate.javax.cache.cache_manager", caffeine(stage));
            case NONE ->
                Map.of("hibernate.cache.use_second_level_cache", false, "hibernate.cache.use_query_cache", false);
        };
    }

    /** By reference. The caches that Hibernate makes by itself serialize each hit, which would be no limit. */
    private static CacheManager caffeine(Stage stage) {
        CacheManager manager = new CaffeineCachingProvider().getCacheManager();
        for (String region : List.of(
                Product.class.getName(),
                RegionFactory.DEFAULT_QUERY_RESULTS_REGION_UNQUALIFIED_NAME,
                RegionFactory.DEFAULT_UPDATE_TIMESTAMPS_REGION_UNQUALIFIED_NAME)) {
            manager.createCache(stage.namespace() + "." + region, new MutableConfiguration<>().setStoreByValue(false));
        }
        return manager;
    }

    private static RedissonClient redisson(Stage stage) {
        Config config = new Config();
        stage.primaries().forEach(primary -> config.useClusterServers().addNodeAddress("redis://" + primary));
        return Redisson.create(config);
    }
}
