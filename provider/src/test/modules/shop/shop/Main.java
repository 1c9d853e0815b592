package shop;

import java.io.IOException;
import java.net.URI;
import java.util.Properties;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import shop.closed.Stock;
import shop.opened.Basket;

/** Prints, as properties, what became of each attempt. */
public final class Main {
    private static final Properties outcomes = new Properties();

    public static void main(String[] arguments) throws IOException {
        URI uri = URI.create(arguments[0]);
        Properties settings = new Properties();
        settings.setProperty("redjay.key-prefix", UUID.randomUUID().toString());
        try (CacheManager manager = Caching.getCachingProvider().getCacheManager(uri, null, settings)) {
            Cache<Object, Object> cache =
                    manager.createCache("things", new MutableConfiguration<>().setStatisticsEnabled(true));
            attempt("openedKey", () -> comesBack(cache, new Basket("tea"), "value"));
            attempt("openedValue", () -> comesBack(cache, "key", new Basket("tea")));
            attempt("closedKey", () -> comesBack(cache, new Stock.Sku("42"), "value"));
            attempt("closedValue", () -> comesBack(cache, "key", new Stock.Sku("42")));
            attempt("closedSerializableValue", () -> comesBack(cache, "key", new Stock.Label("tea")));
            attempt("closedSuperclass", () -> comesBack(cache, "key", new Stock.Counted(7)));
        }
        settings.setProperty("redjay.defaults.codec", "json");
        try (CacheManager manager = Caching.getCachingProvider().getCacheManager(uri, null, settings)) {
            attempt("json", () -> comesBack(manager.createCache("json", new MutableConfiguration<>()), "key", "value"));
        }
        outcomes.store(System.out, null);
    }

    private static boolean comesBack(Cache<Object, Object> cache, Object key, Object value) {
        cache.put(key, value);
        return value.equals(cache.get(key));
    }

    private static void attempt(String name, BooleanSupplier isEqual) {
        try {
            outcomes.setProperty(name, isEqual.getAsBoolean() ? "equal" : "changed");
        } catch (CacheException e) {
            outcomes.setProperty(name, e.getMessage());
        }
    }
}
