package io.redjay.examples;

import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.cache.Cache;

/** The first application, a back office, and the story that the demo tells. It checks whatever it prints. */
final class Tour {
    private static final int PRODUCTS = 100_000;

    /** The default of {@code redjay.max-staleness}. It is the bound under faults; a healthy push is far quicker. */
    private static final Duration MAX_STALENESS = Duration.ofSeconds(1);

    private final Cache<String, Product> products;
    private final StorefrontJvm storefront;
    private final PlainRedis plainRedis;
    private final PrintStream out;

    Tour(Cache<String, Product> products, StorefrontJvm storefront, PlainRedis plainRedis, PrintStream out) {
        this.products = products;
        this.storefront = storefront;
        this.plainRedis = plainRedis;
        this.out = out;
    }

    void run() {
        bulkLoad();
        missAndHit();
        updateInOneJvm();
        changeBehindRedjaysBack();
        clear();
    }

    private void bulkLoad() {
        out.println("\n1. The back office loads the catalog with one putAll");
        Map<String, Product> catalog = new HashMap<>();
        numbered(0, PRODUCTS).forEach(product -> catalog.put(product.sku(), product));

        long start = System.nanoTime();
        products.putAll(catalog);
        double millis = millisSince(start);

        check(plainRedis.productKeys().size() == PRODUCTS, "Redis does not hold one key for each product");
        out.printf(
                "   %,d products in %,.0f ms, each under a Redis key such as %s%n",
                PRODUCTS, millis, plainRedis.keyOf("sku-42"));
    }

    private void missAndHit() {
        out.println("\n2. It reads products, then reads them again");
        // A bulk load does not fill the near cache, so the first read of each product goes to Redis.
        List<Product> some = numbered(1_000, 2_000);
        double miss = microsPerGet(some, 1);
        double hit = microsPerGet(some, 1_000);

        check(hit < miss / 2, "repeated reads were not served from the near cache");
        out.printf("   near-cache miss, one round trip: %8.2f us%n", miss);
        out.printf("   near-cache hit:                  %8.2f us, %,.0f times faster%n", hit, miss / hit);
    }

    private void updateInOneJvm() {
        out.println("\n3. It changes a price that the storefront holds in its near cache");
        Product product = Product.numbered(42);
        check(storefront.priceOf(product.sku()).equals(product.price().toString()), "the storefront saw another price");
        out.println("   the storefront sees " + product.price());

        Product reduced = product.withPrice("7.99");
        products.put(reduced.sku(), reduced);

        awaitStorefront("put", reduced.sku(), "7.99");
        check(reduced.equals(products.get(reduced.sku())), "the back office did not read its own write");
    }

    private void changeBehindRedjaysBack() {
        out.println("\n4. A plain Redis client changes the same product behind Redjay's back");
        // The plain client cannot encode a product, so it copies the bytes of a scratch entry.
        Product product = Product.numbered(42).withPrice("4.99");
        products.put("scratch", product);

        plainRedis.copy("scratch", product.sku());
        awaitStorefront("SET", product.sku(), "4.99");

        plainRedis.delete(product.sku());
        awaitStorefront("DEL", product.sku(), Storefront.NO_PRODUCT);
    }

    private void clear() {
        out.println("\n5. The back office clears the cache");
        long start = System.nanoTime();
        products.clear();
        double millis = millisSince(start);

        check(plainRedis.productKeys().isEmpty(), "clear left products in Redis");
        out.printf("   all products gone in %,.0f ms%n", millis);
    }

    private double microsPerGet(List<Product> expected, int passes) {
        long start = System.nanoTime();
        for (int pass = 0; pass < passes; pass++) {
            for (Product product : expected) {
                check(product.equals(products.get(product.sku())), "get returned another product than was put");
            }
        }
        return 1_000 * millisSince(start) / passes / expected.size();
    }

    private void awaitStorefront(String change, String sku, String price) {
        long start = System.nanoTime();
        boolean overdue = false;
        // Only a read that began after the bound breaks the promise, however slow this machine is.
        while (!storefront.priceOf(sku).equals(price)) {
            check(!overdue, "the storefront did not see the " + change + " within max-staleness");
            overdue = millisSince(start) > MAX_STALENESS.toMillis();
        }
        out.printf("   %.1f ms after the %s, the storefront sees %s%n", millisSince(start), change, price);
    }

    private static List<Product> numbered(int first, int count) {
        return IntStream.range(first, first + count).mapToObj(Product::numbered).toList();
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }

    static void check(boolean condition, String failure) {
        if (!condition) {
            throw new IllegalStateException(failure);
        }
    }
}
