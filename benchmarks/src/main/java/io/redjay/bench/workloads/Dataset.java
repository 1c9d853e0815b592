package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.contenders.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keys and values, made before the clock starts and the same in every JVM. */
public final class Dataset<V> {
    public static final int KEYS = 10_000;
    public static final int BATCH = 1_000;

    final Class<V> type;
    final List<V> values;

    /**
     * The keys for timed calls. They equal the stored keys but are other objects, as in an application,
     * so that no map can match them by identity.
     */
    final String[] keys;

    private Dataset(Class<V> type, int size, Function<Random, V> generator) {
        Random random = new Random(1);
        this.type = type;
        this.values = Stream.generate(() -> generator.apply(random)).limit(size).toList();
        this.keys = IntStream.range(0, size).mapToObj(Dataset::newKey).toArray(String[]::new);
    }

    public static Dataset<String> strings() {
        return new Dataset<>(String.class, KEYS, random -> Texts.letters(random, 100));
    }

    public static Dataset<MutableOrder> mutableOrders() {
        return new Dataset<>(MutableOrder.class, KEYS, random -> new MutableOrder(Order.random(random)));
    }

    public static Dataset<Order> immutableOrders() {
        return new Dataset<>(Order.class, KEYS, Order::random);
    }

    public static Dataset<byte[]> randomBytes(int length) {
        return large(byte[].class, random -> {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            return bytes;
        });
    }

    public static Dataset<String> json(int length) {
        return large(String.class, random -> Texts.json(random, length));
    }

    static Dataset<Long> zeros() {
        return new Dataset<>(Long.class, KEYS, random -> 0L);
    }

    private static <V> Dataset<V> large(Class<V> type, Function<Random, V> generator) {
        return new Dataset<>(type, 16, generator);
    }

    static String newKey(long index) {
        return "key-" + index;
    }

    int size() {
        return keys.length;
    }

    /** Going round and round, so that a put changes its entry. */
    V value(long n) {
        return values.get((int) (n % size()));
    }

    List<Map<String, V>> batches() {
        List<Map<String, V>> batches = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            if (i % BATCH == 0) {
                batches.add(new HashMap<>());
            }
            batches.get(i / BATCH).put(newKey(i), values.get(i));
        }
        return batches;
    }

    void load(Store<V> store) {
        batches().forEach(store::putAll);
    }

    /** Loads, then compares every entry with what was put, which also fills a near cache. */
    void loadAndReadBack(Store<V> store) {
        load(store);
        for (int i = 0; i < size(); i++) {
            check(Objects.deepEquals(store.get(newKey(i)), values.get(i)), "get returned another value than was put");
        }
    }

    void checkWritten(Store<V> store, int index) {
        V stored = store.get(keys[index]);
        check(values.stream().anyMatch(value -> Objects.deepEquals(value, stored)), "a put did not arrive");
    }
}
