package io.redjay.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.RedjayCache;
import io.redjay.RedjayCacheManager;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.util.Properties;
import javax.cache.Cache;
import javax.cache.Caching;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.runner.notification.Failure;

/** Runs the official TCK. Redjay is told the server's address and whether to keep near copies, and nothing else. */
class TckTest {
    private static final int CORE_TESTS = 466;
    private static final String VALKEY = "REDJAY_TESTKIT_VALKEY";

    private Properties systemProperties;

    @BeforeEach
    void tellTheTckWhatToUnwrap() {
        systemProperties = (Properties) System.getProperties().clone();
        System.setProperty("org.jsr107.tck.support.server.address", "127.0.0.1");
        System.setProperty("javax.cache.CacheManager", RedjayCacheManager.class.getName());
        System.setProperty("javax.cache.Cache", RedjayCache.class.getName());
        System.setProperty("javax.cache.Cache.Entry", Cache.Entry.class.getName());
    }

    @AfterEach
    void restoreProperties() {
        System.setProperties(systemProperties);
    }

    @ParameterizedTest(name = "near cache {0}")
    @ValueSource(booleans = {true, false})
    void passesOnACluster(boolean nearCache) throws Exception {
        assertPasses(RedisCluster.start(3), nearCache);
    }

    @ParameterizedTest(name = "near cache {0}")
    @ValueSource(booleans = {true, false})
    void passesOnASingleServer(boolean nearCache) throws Exception {
        assertPasses(RedisServer.start(), nearCache);
    }

    @Test
    @EnabledIfEnvironmentVariable(named = VALKEY, matches = ".+")
    void passesOnAValkeyCluster() throws Exception {
        System.setProperty("redjay.testkit.server", System.getenv(VALKEY));
        assertPasses(RedisCluster.start(3), true);
    }

    private static void assertPasses(RedisDeployment redis, boolean nearCache) throws Exception {
        TckRun run;
        try (redis) {
            System.setProperty("redjay.uri", redis.uri().toString());
            if (!nearCache) {
                System.setProperty("redjay.defaults.near-cache.enabled", "false");
            }
            try {
                run = TckRun.ofCore();
            } finally {
                Caching.getCachingProvider().close();
            }
        }
        assertThat(run.result().getFailures().stream().map(TckTest::describe)).isEmpty();
        assertThat(run.excluded())
                .filteredOn(name -> !name.contains("StoreByReference"))
                .containsExactly("org.jsr107.tck.CachingTest#dummyTest");
        assertThat(run.testsThatRan()).isEqualTo(CORE_TESTS);
    }

    private static String describe(Failure failure) {
        return "\n" + failure.getTestHeader() + ": " + failure.getTrimmedTrace();
    }
}
