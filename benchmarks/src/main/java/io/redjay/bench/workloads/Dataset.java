package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keys and values, made before the clock starts and the same in every JVM. */
public final class Dataset<K, V> {
    public static final int KEYS = 10_000;
    public static final int BATCH = 1_000;

    /** More keys than this would fill the heap, and are made as they are needed. */
    private static final int MOST_KEPT_KEYS = 100_000;

    final Class<V> type;

    private final Keys<K> keys;
    private final int size;
    private final List<V> values;
    private final List<K> keptKeys;

    private Dataset(Keys<K> keys, int size, Class<V> type, List<V> values) {
        this.keys = keys;
        this.size = size;
        this.type = type;
        this.values = values;
        this.keptKeys = LongStream.range(0, size <= MOST_KEPT_KEYS ? size : 0)
                .mapToObj(keys.nth())
                .toList();
    }

    private static <V> Dataset<String, V> of(Class<V> type, int size, Function<Random, V> generator) {
        Random random = new Random(1);
        return new Dataset<>(
                Keys.STRINGS,
                size,
                type,
                Stream.generate(() -> generator.apply(random)).limit(size).toList());
    }

    public static Dataset<String, String> strings() {
        return strings(100);
    }

    public static Dataset<String, String> strings(int length) {
        return strings(length, KEYS);
    }

    public static Dataset<String, String> strings(int length, int count) {
        return of(String.class, count, random -> Texts.letters(random, length));
    }

    public static Dataset<String, MutableOrder> mutableOrders() {
        return of(MutableOrder.class, KEYS, random -> new MutableOrder(Order.random(random)));
    }

    public static Dataset<String, Order> immutableOrders() {
        return of(Order.class, KEYS, Order::random);
    }

    public static Dataset<String, byte[]> randomBytes(int length) {
        return large(byte[].class, random -> {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            return bytes;
        });
    }

    public static Dataset<String, String> json(int length) {
        return large(String.class, random -> Texts.json(random, length));
    }

    static Dataset<String, Long> zeros() {
        return of(Long.class, KEYS, random -> 0L);
    }

    private static <V> Dataset<String, V> large(Class<V> type, Function<Random, V> generator) {
        return of(type, 16, generator);
    }

    /** The same values under other keys. */
    public <T> Dataset<T, V> keyedBy(Keys<T> other) {
        return new Dataset<>(other, size, type, values);
    }

    /** Another number of keys, which go round the same values. */
    public Dataset<K, V> sized(int count) {
        return new Dataset<>(keys, count, type, values);
    }

    static String newKey(long index) {
        return Keys.STRINGS.nth().apply(index);
    }

    public Store<K, V> storeOf(Contender contender, Stage stage) {
        return contender.store(stage, keys.type(), type);
    }

    public int size() {
        return size;
    }

    /**
     * The key for a timed call. It equals the stored key but is another object, as in an application, so that no map
     * can match it by identity.
     */
    public K key(int index) {
        return index < keptKeys.size() ? keptKeys.get(index) : keys.nth().apply(index);
    }

    /** Going round and round, so that a put changes its entry. */
    public V value(long n) {
        return values.get((int) (n % values.size()));
    }

    /** The entries from one index up to another, which may lie beyond the size. */
    Map<K, V> entries(long from, long to) {
        Map<K, V> entries = new HashMap<>();
        LongStream.range(from, to).forEach(n -> entries.put(keys.nth().apply(n), value(n)));
        return entries;
    }

    public Stream<Map<K, V>> batches(int length) {
        return IntStream.iterate(0, first -> first < size, first -> first + length)
                .mapToObj(first -> entries(first, Math.min(size, first + length)));
    }

    public void load(Store<K, V> store) {
        batches(BATCH).forEach(store::putAll);
    }

    /** Compares entries with what was put: all, or the first of very many. */
    public void checkLoaded(Store<K, V> store) {
        batches(BATCH).limit(MOST_KEPT_KEYS / BATCH).forEach(batch -> {
            Map<K, V> found = store.getAll(batch.keySet());
            batch.forEach((key, value) -> checkSame(found.get(key), value));
        });
    }

    /** Compares every entry with what was put, by single gets, which fill any near cache. */
    void readBack(Store<K, V> store) {
        for (int i = 0; i < size; i++) {
            checkSame(store.get(keys.nth().apply(i)), value(i));
        }
    }

    void checkWritten(Store<K, V> store, int index) {
        V stored = store.get(key(index));
        check(values.stream().anyMatch(value -> Objects.deepEquals(value, stored)), "a put did not arrive");
    }

    public static void checkSame(@Nullable Object found, Object put) {
        check(Objects.deepEquals(found, put), "a read returned another value than was put");
    }
}
