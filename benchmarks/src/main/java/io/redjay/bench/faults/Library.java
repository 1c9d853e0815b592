package io.redjay.bench.faults;

import io.redjay.RedjayCachingProvider;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.LocalCachedMapOptions;
import org.redisson.config.Config;
import org.redisson.jcache.JCachingProvider;
import org.redisson.jcache.configuration.RedissonConfiguration;

/** The caches that are compared, each with its default settings. */
enum Library {
    REDJAY("Redjay"),
    REDISSON_JCACHE("Redisson JCache"),
    REDISSON_LOCAL_MAP("RLocalCachedMap");

    /** Each of Redisson's caches is one Redis key. This hash tag puts both on the primary that a fault hits. */
    static final String TAG = "{faults}";

    private static final String REDJAY_CACHE = "faults";

    final String label;

    Library(String label) {
        this.label = label;
    }

    /** One application's handle on the cache. */
    record Client(
            Function<String, @Nullable String> get,
            BiConsumer<String, String> put,
            Consumer<Map<String, String>> putAll,
            Runnable close) {}

    static String redjayKeyOf(String key) {
        return "redjay:" + REDJAY_CACHE + ":" + key;
    }

    Client open(URI uri, boolean cluster) {
        MutableConfiguration<String, String> strings =
                new MutableConfiguration<String, String>().setTypes(String.class, String.class);
        if (this == REDJAY) {
            CacheManager manager = new RedjayCachingProvider().getCacheManager(uri, null);
            Cache<String, String> cache = manager.createCache(REDJAY_CACHE, strings);
            return new Client(cache::get, cache::put, cache::putAll, manager::close);
        }
        RedissonClient redisson = connect(uri, cluster);
        Runnable close = () -> redisson.shutdown(0, 2, TimeUnit.SECONDS);
        if (this == REDISSON_JCACHE) {
            Cache<String, String> cache = new JCachingProvider()
                    .getCacheManager()
                    .createCache(TAG + "jcache", RedissonConfiguration.fromInstance(redisson, strings));
            return new Client(cache::get, cache::put, cache::putAll, close);
        }
        RMap<String, String> map = redisson.getLocalCachedMap(LocalCachedMapOptions.<String, String>name(TAG + "map"));
        return new Client(map::get, map::fastPut, map::putAll, close);
    }

    private static RedissonClient connect(URI uri, boolean cluster) {
        Config config = new Config();
        for (String address : uri.getAuthority().split(",", -1)) {
            if (cluster) {
                config.useClusterServers().addNodeAddress("redis://" + address);
            } else {
                config.useSingleServer().setAddress("redis://" + address);
            }
        }
        return Redisson.create(config);
    }
}
