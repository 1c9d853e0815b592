package io.redjay.examples.cdi;

import io.redjay.testkit.RedisServer;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import java.math.BigDecimal;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** The command behind {@code scripts/example cdi}. */
public final class Demo {
    private Demo() {}

    public static void main(String[] arguments) {
        run(System.out::println);
    }

    static void run(Consumer<String> out) {
        try (RedisServer redis = RedisServer.start()) {
            // A real application has its address in redjay.conf, or in the variable REDJAY_URI.
            System.setProperty("redjay.uri", redis.uri().toString());
            try (SeContainer container = SeContainerInitializer.newInstance().initialize()) {
                ExchangeRates rates = container.select(ExchangeRates.class).get();
                out.accept("First call: " + dollar(rates));
                out.accept("Second call: " + dollar(rates));
                rates.publish("USD", new BigDecimal("1.11"));
                out.accept("After @CachePut: " + dollar(rates));
                rates.withdraw("USD");
                out.accept("After @CacheRemove: " + dollar(rates));
                out.accept("From the exception cache: " + dollar(rates));
            }
        }
    }

    private static String dollar(ExchangeRates rates) {
        String answer;
        try {
            answer = rates.rateOf("USD").toString();
        } catch (NoSuchElementException e) {
            answer = String.valueOf(e.getMessage());
        }
        return answer + " (queries so far: " + rates.queries() + ")";
    }
}
