package io.redjay.bench.workloads;

import java.io.Serializable;
import java.util.Random;
import java.util.UUID;
import java.util.function.LongFunction;

/** A type of key, and its {@code n}th instance, which is a new object each time. */
public record Keys<K>(Class<K> type, LongFunction<K> nth) {
    public static final Keys<String> STRINGS = new Keys<>(String.class, n -> "key-" + n);

    /** Beyond the small numbers of which the JVM keeps one instance. */
    public static final Keys<Long> LONGS = new Keys<>(Long.class, n -> 1_000_000 + n);

    public static final Keys<UUID> UUIDS = new Keys<>(UUID.class, n -> {
        Random random = new Random(n);
        return new UUID(random.nextLong(), random.nextLong());
    });

    public static final Keys<Composite> RECORDS =
            new Keys<>(Composite.class, n -> new Composite("tenant-" + n % 50, n));

    /** A key of two parts. */
    public record Composite(String tenant, long id) implements Serializable {
        /** As a Jedis user would write it into a Redis key. */
        @Override
        public String toString() {
            return tenant + ":" + id;
        }
    }
}
