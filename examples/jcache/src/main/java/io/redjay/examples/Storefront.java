package io.redjay.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;

/** The second application, in a JVM of its own. It answers each SKU on standard input with that product's price. */
final class Storefront {
    static final String ANSWER = "price: ";
    static final String NO_PRODUCT = "no such product";

    private Storefront() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        // The URI may hold a password, and a command line is there for every user of the machine to see.
        URI redis = URI.create(in.readLine());
        try (Catalog catalog = new Catalog(redis, args[0])) {
            for (String sku = in.readLine(); sku != null; sku = in.readLine()) {
                // No listener and no refresh: Redis tells Redjay when a product that it holds nearby changes.
                Product product = catalog.products().get(sku);
                System.out.println(ANSWER + (product == null ? NO_PRODUCT : product.price()));
            }
        }
    }
}
