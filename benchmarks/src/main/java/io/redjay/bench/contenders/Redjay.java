package io.redjay.bench.contenders;

import io.redjay.RedjayCachingProvider;
import io.redjay.bench.measure.Stage;
import java.util.Map;
import java.util.Properties;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;

/** Redjay through plain JCache, with its defaults except for the given settings. */
public record Redjay(Map<String, String> settings) implements JCacheContender {
    public static final Redjay DEFAULTS = new Redjay(Map.of());
    public static final Redjay NEAR_CACHE_OFF = new Redjay(Map.of("redjay.defaults.near-cache.enabled", "false"));

    @Override
    public String label() {
        return "Redjay";
    }

    @Override
    public <K, V> Cache<K, V> cache(Stage stage, MutableConfiguration<K, V> configuration) {
        return manager(stage).createCache(Stage.CACHE, configuration);
    }

    /** A new one each time, as if of another application. */
    public CacheManager manager(Stage stage) {
        Properties properties = new Properties();
        settings.forEach(properties::setProperty);
        properties.setProperty("redjay.key-prefix", stage.namespace());
        return stage.own(new RedjayCachingProvider().getCacheManager(stage.uri(), null, properties));
    }
}
