package io.redjay.internal.codec;

import io.redjay.internal.codec.Model.Box;
import io.redjay.internal.codec.Model.Pair;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.cache.interceptor.SimpleKey;

/** Graphs and keys that depend only on a seed, so that another JVM can make the same ones. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
final class Generated {
    private static final String LETTERS = "ab#%{}(),=:?é日\uD83D\uDE00\0";

    private final Random random;
    private final List<Object> reusable = new ArrayList<>();

    private Generated(long seed) {
        // Neighbouring seeds start alike.
        this.random = new Random(new Random(seed).nextLong() * 31 + seed);
    }

    /** A graph with sharing, and with either cycles or hooks among classes of every kind. */
    static Object graph(long seed) {
        return new Box(new Generated(seed).node(4, seed % 3 == 0));
    }

    /** Keys with one seed are equal, whatever the {@code spelling}; those of other seeds are often close. */
    static Object key(long seed, long spelling) {
        return new Generated(seed).key(3, new Random(spelling));
    }

    private Object node(int depth, boolean hooks) {
        if (depth == 0 || random.nextInt(5) == 0) {
            return !reusable.isEmpty() && random.nextInt(3) == 0
                    ? reusable.get(random.nextInt(reusable.size()))
                    : scalar();
        }
        Supplier<Object> child = () -> node(depth - 1, hooks);
        Object made = switch (random.nextInt(11)) {
            case 0 -> {
                Box box = new Box(null);
                if (!hooks) {
                    reusable.add(box);
                }
                box.content = child.get();
                box.other = child.get();
                yield box;
            }
            case 1 -> new Pair(child.get(), child.get());
            case 2 -> new Model.Bean(child.get());
            case 3 -> new ArrayList<>(some(child));
            case 4 -> List.copyOf(some(child));
            case 5 -> some(child).toArray();
            case 6 -> Optional.of(child.get());
            case 7 -> Collections.unmodifiableList(new ArrayList<>(some(child)));
            case 8 -> new HashSet<>(some(this::text));
            case 9 -> {
                Map<Object, Object> map = random.nextBoolean() ? new LinkedHashMap<>() : new TreeMap<>();
                // Made in the order in which they are stored, so that every cycle closes at a box.
                some(this::text).stream().distinct().sorted().forEach(key -> map.put(key, child.get()));
                yield map;
            }
            default -> hooks ? new Model.Hooked(depth, child.get()) : new LinkedList<>(some(child));
        };
        reusable.add(made);
        return made;
    }

    private Object key(int depth, Random spelling) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return scalar();
        }
        Supplier<Object> child = () -> key(depth - 1, spelling);
        boolean immutable = spelling.nextBoolean();
        return switch (random.nextInt(6)) {
            case 0 -> new Pair(child.get(), random.nextBoolean() ? null : child.get());
            case 1 -> new SimpleKey(child.get(), some(child).toArray(), new int[random.nextInt(2)]);
            case 2 -> immutable ? List.copyOf(some(child)) : new LinkedList<>(some(child));
            case 3 -> Optional.of(child.get());
            case 4 -> {
                List<Object> elements = some(child);
                Collections.shuffle(elements, spelling);
                yield immutable ? Set.copyOf(elements) : new LinkedHashSet<>(elements);
            }
            default -> {
                Map<Object, Object> map = new HashMap<>(1 << spelling.nextInt(6));
                some(child).forEach(key -> map.put(key, child.get()));
                yield immutable ? Map.copyOf(map) : map;
            }
        };
    }

    private Object scalar() {
        long number = random.nextBoolean() ? random.nextInt(3) : random.nextLong() >> random.nextInt(64);
        return switch (random.nextInt(12)) {
            case 0 -> number;
            case 1 -> (int) number;
            case 2 -> Long.toString(number);
            case 3 -> random.nextBoolean() ? Double.longBitsToDouble(number) : number / 100.0;
            case 4 -> BigDecimal.valueOf(number, random.nextInt(3));
            case 5 -> new UUID(number, ~number);
            case 6 -> Instant.ofEpochMilli(number);
            case 7 -> new Date(number);
            case 8 -> Duration.ofNanos(number);
            case 9 -> random.nextBoolean() ? Model.Status.NEW : Model.Status.PAID;
            default -> text();
        };
    }

    private Object text() {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(4), 0, LETTERS.length()).forEach(i -> text.append(LETTERS.charAt(i)));
        return text.toString();
    }

    private List<Object> some(Supplier<Object> maker) {
        return new ArrayList<>(Stream.generate(maker).limit(random.nextInt(4)).toList());
    }
}
