package io.redjay.examples;

import java.io.Serializable;
import java.math.BigDecimal;

/** A cached value. Nothing in it can change, so a hit hands out the near cache's own instance and copies nothing. */
public record Product(String sku, String name, BigDecimal price) implements Serializable {

    static Product numbered(int number) {
        return new Product("sku-" + number, "Product " + number, BigDecimal.valueOf(1_000 + number % 9_000, 2));
    }

    Product withPrice(String newPrice) {
        return new Product(sku, name, new BigDecimal(newPrice));
    }
}
