package io.redjay;

import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.ChildJvm;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.integration.CompletionListenerFuture;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** What a manager leaves behind. */
class LifeCycleTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void aHundredClosedManagersLeaveNoThreadConnectionMBeanOrClassLoader() throws Exception {
        RedisCluster redis = apps.own(RedisCluster.start(3));
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        RedjayCachingProvider provider = new RedjayCachingProvider();
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();

        for (int cycle = 0; cycle < 100; cycle++) {
            loaders.add(useAndClose(provider, redis));
        }

        for (RedisServer primary : redis.primaries()) {
            await().untilAsserted(() -> {
                try (Jedis jedis = primary.connect()) {
                    assertThat(jedis.clientList()).doesNotContain("name=redjay");
                }
            });
        }
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("redjay") && !before.contains(thread))
                .isEmpty());
        assertThat(beans()).isEmpty();
        await().until(() -> {
            System.gc();
            return loaders.stream().allMatch(loader -> loader.get() == null);
        });
        provider.close();
    }

    @Test
    @Timeout(20)
    void anUnclosedManagerDoesNotKeepTheJvmAlive() throws Exception {
        assertThat(ChildJvm.run(
                        LifeCycleTest.class, List.of(), Servers.cluster().uri().toString()))
                .endsWith("main has returned");
    }

    public static void main(String[] arguments) throws Exception {
        useEveryKindOfThread(new RedjayCachingProvider().getCacheManager(URI.create(arguments[0]), null));
        System.out.println("main has returned");
    }

    private static WeakReference<ClassLoader> useAndClose(RedjayCachingProvider provider, RedisDeployment redis)
            throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[0], LifeCycleTest.class.getClassLoader());
                CacheManager manager = provider.getCacheManager(redis.uri(), loader)) {
            useEveryKindOfThread(manager);
            assertThat(beans()).hasSize(2);
            return new WeakReference<>(loader);
        }
    }

    private static void useEveryKindOfThread(CacheManager manager) throws Exception {
        SystemOfRecord database = new SystemOfRecord();
        database.rows.putAll(numbered(10, "row"));
        Cache<String, String> cache = manager.createCache(
                "cycled", database.readThrough().setStatisticsEnabled(true).setManagementEnabled(true));
        Recorder.listenTo(cache, true);
        CompletionListenerFuture loaded = new CompletionListenerFuture();
        cache.loadAll(database.rows.keySet(), true, loaded);
        loaded.get();
        assertThat(cache.getAll(database.rows.keySet())).isEqualTo(database.rows);
        cache.clear();
        assertThat(((RedjayCache<String, String>) cache).async().get("k1").join())
                .isEqualTo("row1");
    }

    private static Set<ObjectName> beans() throws Exception {
        return ManagementFactory.getPlatformMBeanServer()
                .queryNames(new ObjectName("javax.cache:Cache=cycled,*"), null);
    }
}
