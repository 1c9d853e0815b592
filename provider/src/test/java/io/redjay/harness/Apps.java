package io.redjay.harness;

import io.redjay.RedjayCache;
import io.redjay.RedjayCachingProvider;
import io.redjay.RedjayConfiguration;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.SlotMigration;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.cache.CacheManager;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import redis.clients.jedis.Jedis;

/** One test's applications: managers that share a key prefix and nothing else. All are closed after the test. */
public final class Apps implements AfterEachCallback {
    public static final String CACHE = "c";

    private final String prefix = "t" + UUID.randomUUID().toString().substring(0, 8);
    private final List<AutoCloseable> resources = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Each setting is {@code name=value}, without {@code redjay.}. */
    public CacheManager manager(URI uri, String... settings) {
        return manager(uri, Map.of(), settings);
    }

    /** With settings whose values are objects. */
    public CacheManager manager(URI uri, Map<String, ?> objects, String... settings) {
        Properties properties = new Properties();
        objects.forEach((name, value) -> properties.put("redjay." + name, value));
        properties.setProperty("redjay.key-prefix", prefix);
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            properties.setProperty("redjay." + parts[0], parts[1]);
        }
        return own(new RedjayCachingProvider().getCacheManager(uri, null, properties));
    }

    /** The cache {@link #CACHE}, in a manager of its own. */
    public <K, V> RedjayCache<K, V> cache(URI uri, RedjayConfiguration<K, V> configuration, String... settings) {
        return (RedjayCache<K, V>) manager(uri, settings).createCache(CACHE, configuration);
    }

    public RedjayCache<String, String> cache(URI uri, String... settings) {
        return cache(uri, strings(), settings);
    }

    public static RedjayConfiguration<String, String> strings() {
        return new RedjayConfiguration<String, String>().setTypes(String.class, String.class);
    }

    public String prefix() {
        return prefix;
    }

    public String redisKey(String key) {
        return prefix + ":" + CACHE + ":" + key;
    }

    /** Runs a command on an entry's Redis key, behind Redjay's back. */
    public <T> T plain(RedisDeployment redis, String key, Function<Jedis, T> command) {
        try (Jedis jedis = redis.primaryOf(redisKey(key)).connect()) {
            return command.apply(jedis);
        }
    }

    /** Begins to move the slot of an entry to another primary. */
    public SlotMigration beginMoving(RedisCluster redis, String key) {
        return Servers.beginMoving(redis, RedisCluster.slotOf(redisKey(key).getBytes(StandardCharsets.UTF_8)));
    }

    public long ttl(RedisDeployment redis, String key) {
        return plain(redis, key, jedis -> jedis.pttl(redisKey(key)));
    }

    public <T extends AutoCloseable> T own(T resource) {
        resources.add(0, resource);
        return resource;
    }

    public <T> Future<T> start(Callable<T> task) {
        return threads.submit(task);
    }

    public Future<?> start(Runnable task) {
        return threads.submit(task);
    }

    /** Runs the task on that many threads, and throws what any of them threw. */
    public void inParallel(int count, IntConsumer task) throws Exception {
        for (Future<?> running : IntStream.range(0, count)
                .mapToObj(index -> threads.submit(() -> task.accept(index)))
                .toList()) {
            running.get();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        threads.shutdownNow();
        for (AutoCloseable resource : resources) {
            resource.close();
        }
    }
}
