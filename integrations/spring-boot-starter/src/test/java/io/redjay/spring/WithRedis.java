package io.redjay.spring;

import io.redjay.RedjayCacheManager;
import io.redjay.spring.boot.RedjayAutoConfiguration;
import io.redjay.spring.boot.RedjayCachingAutoConfiguration;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import redis.clients.jedis.Jedis;

/** Gives a test class an empty server, and applications that have the starter. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithRedis {
    static final ApplicationContextRunner STARTER = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    RedjayAutoConfiguration.class, RedjayCachingAutoConfiguration.class, CacheAutoConfiguration.class));

    @AutoClose
    final RedisServer redis = RedisServer.start();

    final ApplicationContextRunner application = on(redis);

    static ApplicationContextRunner on(RedisServer server) {
        return STARTER.withPropertyValues(
                "spring.data.redis.host=" + server.host(), "spring.data.redis.port=" + server.port());
    }

    static void with(ApplicationContextRunner application, Consumer<Catalog> test) {
        application.withBean(Catalog.class).run(context -> test.accept(context.getBean(Catalog.class)));
    }

    static ConditionFactory await() {
        return Awaitility.await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(5));
    }

    static RedjayCacheManager managerOf(ApplicationContext context) {
        return context.getBean(RedjayCacheManager.class);
    }

    @BeforeEach
    void emptyRedis() {
        redis.flushAll();
    }

    <T> T ask(Function<Jedis, T> command) {
        try (Jedis jedis = redis.connect()) {
            return command.apply(jedis);
        }
    }

    /** The leases of misses are keys too. */
    Set<String> keys() {
        return ask(jedis -> jedis.keys("*"));
    }
}
