package io.redjay.bench.workloads;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A deeply immutable order. */
public record Order(long id, String customer, Instant placed, List<Line> lines) implements Serializable {

    public Order {
        lines = List.copyOf(lines);
    }

    /** One product of an order. */
    public record Line(String sku, int quantity, BigDecimal price) implements Serializable {}

    static Order random(Random random) {
        Line[] lines = Stream.generate(() -> new Line(
                        "sku-" + random.nextInt(100_000),
                        1 + random.nextInt(9),
                        BigDecimal.valueOf(random.nextInt(100_000), 2)))
                .limit(5)
                .toArray(Line[]::new);
        return new Order(
                random.nextInt(Integer.MAX_VALUE), Texts.letters(random, 16), Texts.instant(random), List.of(lines));
    }
}
