package shop;

import java.util.List;
import java.util.UUID;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;

/** Stores a product through one manager, and reads it through the next. */
public final class Main {
    record Sku(UUID id) {}

    record Product(String name, List<String> colours) {}

    public static void main(String[] arguments) {
        Sku sku = new Sku(UUID.randomUUID());
        Product teapot = new Product("Teapot", List.of("red", "blue"));

        try (CacheManager manager = Caching.getCachingProvider().getCacheManager()) {
            products(manager).put(sku, teapot);
        }
        try (CacheManager manager = Caching.getCachingProvider().getCacheManager()) {
            Product found = products(manager).getAndRemove(sku);
            if (!teapot.equals(found)) {
                throw new IllegalStateException("Stored " + teapot + ", but found " + found);
            }
            System.out.println("Found " + found);
        }
    }

    private static Cache<Sku, Product> products(CacheManager manager) {
        return manager.createCache(
                "products", new MutableConfiguration<Sku, Product>().setTypes(Sku.class, Product.class));
    }
}
