package io.redjay.examples.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;

/** The second JVM. It answers each line of its input with one line. */
public final class Storefront {
    static final String BROWSE = "browse";
    private static final int VIEWS = 1000;

    private Storefront() {}

    /** Takes the JDBC URL and the Redis URI. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Map<String, String> noCache =
                Map.of("hibernate.cache.use_second_level_cache", "false", "hibernate.cache.use_query_cache", "false");
        try (Shop cached = new Shop(arguments[0], Map.of("redjay.uri", arguments[1]));
                Shop uncached = new Shop(arguments[0], noCache)) {
            for (String request = requests.readLine(); request != null; request = requests.readLine()) {
                System.out.println(
                        request.equals(BROWSE)
                                ? compare(browse(uncached), browse(cached))
                                : cached.page(Long.parseLong(request)));
            }
        }
    }

    private static long browse(Shop shop) {
        long before = shop.statementsSoFar();
        for (int view = 0; view < VIEWS; view++) {
            shop.page(view % Shop.PRODUCTS);
        }
        return shop.statementsSoFar() - before;
    }

    private static String compare(long without, long with) {
        return "%d pages took %d SQL statements without the cache, and %d with it: %d saved"
                .formatted(VIEWS, without, with, without - with);
    }
}
