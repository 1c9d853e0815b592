package io.redjay.examples.guice;

import com.google.inject.Guice;
import com.google.inject.Injector;
import io.redjay.guice.RedjayModule;
import io.redjay.testkit.RedisServer;
import java.net.URI;
import java.time.LocalDate;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.cache.CacheManager;

/** The command behind {@code scripts/example guice}. */
public final class Demo {
    private static final LocalDate DAY = LocalDate.of(2030, 6, 21);

    private final AtomicInteger modelRuns = new AtomicInteger();

    public static void main(String[] arguments) {
        new Demo().run().forEach(System.out::println);
    }

    List<String> run() {
        try (RedisServer redis = RedisServer.start()) {
            Injector website = application(redis.uri());
            Injector mobileApi = application(redis.uri());
            try (CacheManager first = website.getInstance(CacheManager.class);
                    CacheManager second = mobileApi.getInstance(CacheManager.class)) {
                List<Forecasts> both =
                        List.of(website.getInstance(Forecasts.class), mobileApi.getInstance(Forecasts.class));
                IntStream.range(0, 100)
                        .parallel()
                        .forEach(caller -> both.get(caller % 2).forecast("Oslo", DAY));
                String shared = "Model runs for 100 calls in two applications: " + modelRuns;
                both.get(0).newObservationsArrived();
                return List.of(shared, "After @CacheRemoveAll: " + both.get(0).forecast("Oslo", DAY));
            }
        }
    }

    private Injector application(URI redis) {
        Properties settings = new Properties();
        settings.setProperty("redjay.uri", redis.toString());
        return Guice.createInjector(
                new RedjayModule(settings),
                binder -> binder.bind(AtomicInteger.class).toInstance(modelRuns));
    }
}
