package io.redjay;

import static io.redjay.harness.Entries.noise;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;

/** Streams data through a cache in a JVM of its own, and prints how many bytes the near cache really retains. */
final class SmallHeap {
    static final long BUDGET = 8 << 20;

    record Line(String sku, int quantity, Double price) implements Serializable {}

    record Order(long id, String customer, List<Line> lines) implements Serializable {}

    enum Load {
        A_MILLION_SMALL(1_000_000, i -> "value " + i),
        TEXT(80_000, i -> (i + " Grüße, 世界 ").repeat(40)),
        LARGE_BYTES(800, i -> noise(110_000, i)),
        OBJECTS(
                120_000,
                i -> new Order(
                        i,
                        "customer " + i,
                        IntStream.range(0, 5)
                                .mapToObj(line -> new Line("sku-" + (i + line), line, 1.5 * i))
                                .collect(Collectors.toCollection(ArrayList::new))));

        private final int count;

        @SuppressWarnings("ImmutableEnumChecker") // the functions have no state
        private final IntFunction<Object> values;

        Load(int count, IntFunction<Object> values) {
            this.count = count;
            this.values = values;
        }
    }

    private SmallHeap() {}

    public static void main(String[] arguments) {
        Load load = Load.valueOf(arguments[1]);
        Properties settings = new Properties();
        settings.setProperty("redjay.key-prefix", "small-heap");
        settings.setProperty("redjay.near-cache-memory", BUDGET + "B");
        settings.setProperty("redjay.timeout", "30s");
        try (CacheManager manager =
                Caching.getCachingProvider().getCacheManager(URI.create(arguments[0]), null, settings)) {
            Cache<String, Object> cache = manager.createCache(load.name(), new RedjayConfiguration<String, Object>());
            cache.putAll(generated(load));
            cache.get("k0");
            long before = usedHeap();

            for (int first = 0; first < load.count; first += 40) {
                Set<String> keys = IntStream.range(first, first + 40)
                        .mapToObj(i -> "k" + i)
                        .collect(Collectors.toSet());
                if (cache.getAll(keys).size() != keys.size()) {
                    throw new AssertionError("Entries from " + first + " on are missing");
                }
            }

            System.out.println(usedHeap() - before);
            cache.clear();
        }
    }

    /** A map that is far larger than the heap, because it makes each entry when asked. */
    private static Map<String, Object> generated(Load load) {
        return new AbstractMap<>() {
            @Override
            public Set<Entry<String, Object>> entrySet() {
                return new AbstractSet<>() {
                    @Override
                    public Iterator<Entry<String, Object>> iterator() {
                        return IntStream.range(0, load.count)
                                .mapToObj(i -> Map.entry("k" + i, load.values.apply(i)))
                                .iterator();
                    }

                    @Override
                    public int size() {
                        return load.count;
                    }
                };
            }
        };
    }

    private static long usedHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
