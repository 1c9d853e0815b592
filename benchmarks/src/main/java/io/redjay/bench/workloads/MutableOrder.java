package io.redjay.bench.workloads;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The data of an {@link Order} as ordinary mutable classes, which a cache cannot safely share between callers. */
public final class MutableOrder implements Serializable {
    public long id;
    public String customer = "";
    public Instant placed = Instant.EPOCH;
    public List<Line> lines;

    /** For Kryo. */
    public MutableOrder() {
        lines = List.of();
    }

    MutableOrder(Order order) {
        id = order.id();
        customer = order.customer();
        placed = order.placed();
        lines = new ArrayList<>();
        for (Order.Line source : order.lines()) {
            Line line = new Line();
            line.sku = source.sku();
            line.quantity = source.quantity();
            line.price = source.price();
            lines.add(line);
        }
    }

    private Order snapshot() {
        return new Order(
                id,
                customer,
                placed,
                lines.stream()
                        .map(line -> new Order.Line(line.sku, line.quantity, line.price))
                        .toList());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof MutableOrder that && id == that.id && snapshot().equals(that.snapshot());
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    /** One product of an order. */
    public static final class Line implements Serializable {
        public String sku = "";
        public int quantity;
        public BigDecimal price = BigDecimal.ZERO;
    }
}
