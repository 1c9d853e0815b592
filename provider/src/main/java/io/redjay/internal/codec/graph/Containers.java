package io.redjay.internal.codec.graph;

import static io.redjay.internal.codec.types.HeapSize.object;
import static io.redjay.internal.codec.types.HeapSize.references;

import io.redjay.internal.codec.graph.Shape.Kind;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of {@link Container} shapes. The tags are part of the storage format. */
@SuppressWarnings("JdkObsolete") // Users store them.
final class Containers {
    static final Shape ARRAY_LIST =
            sequence(56, ArrayList.class, ArrayList::new, n -> object(1, 8) + (n == 0 ? 0 : references(n)));

    private static final long HASH_NODE = object(3, 4);
    private static final long LINKED_NODE = object(5, 4);
    private static final long TREE_NODE = object(5, 1);

    static final Shape LINKED_HASH_SET = keyed(
            60, LinkedHashSet.class, (n, order) -> new LinkedHashSet<>(capacity(n)), n -> 72 + table(n, LINKED_NODE));

    static final List<Shape> ALL = List.of(
            ARRAY_LIST,
            sequence(57, LinkedList.class, n -> new LinkedList<>(), n -> object(2, 8) + n * object(3, 0)),
            sequence(58, ArrayDeque.class, ArrayDeque::new, n -> object(1, 8) + references(n + 1)),
            keyed(59, HashSet.class, (n, order) -> new HashSet<>(capacity(n)), n -> 64 + table(n, HASH_NODE)),
            LINKED_HASH_SET,
            keyed(61, TreeSet.class, (n, order) -> new TreeSet<>(order), n -> 64 + n * TREE_NODE),
            keyed(62, HashMap.class, (n, order) -> new HashMap<>(capacity(n)), n -> 64 + table(n / 2, HASH_NODE)),
            keyed(
                    63,
                    LinkedHashMap.class,
                    (n, order) -> new LinkedHashMap<>(capacity(n)),
                    n -> 72 + table(n / 2, LINKED_NODE)),
            keyed(64, TreeMap.class, (n, order) -> new TreeMap<>(order), n -> 64 + n / 2 * TREE_NODE),
            keyed(
                    65,
                    ConcurrentHashMap.class,
                    (n, order) -> new ConcurrentHashMap<>(),
                    n -> 80 + table(n / 2, HASH_NODE)),
            built(66, List.of(1).getClass(), false, 0, List::of),
            new Built(
                    67,
                    List.of().getClass(),
                    false,
                    Containers::withNullTolerance,
                    n -> 24 + references(n),
                    Containers::listN),
            built(68, Set.of(1).getClass(), false, 0, Set::of),
            built(69, Set.of().getClass(), false, 2, Set::of),
            built(70, Map.of(1, 1).getClass(), false, 0, Containers::mapOf),
            built(71, Map.of().getClass(), false, 2, Containers::mapOf),
            built(72, Collections.singletonList(1).getClass(), false, 0, p -> Collections.singletonList(p[0])),
            built(73, Collections.singleton(1).getClass(), false, 0, p -> Collections.singleton(p[0])),
            built(74, Collections.singletonMap(1, 1).getClass(), false, 0, p -> Collections.singletonMap(p[0], p[1])),
            built(75, Arrays.asList().getClass(), true, 1, Arrays::asList),
            built(76, Optional.class, false, 0, p -> Optional.ofNullable(p[0])),
            built(77, Map.entry(1, 1).getClass(), false, 0, p -> Map.entry(p[0], p[1])),
            built(
                    78,
                    AbstractMap.SimpleImmutableEntry.class,
                    false,
                    0,
                    p -> new AbstractMap.SimpleImmutableEntry<>(p[0], p[1])));

    private Containers() {}

    /** Returns a map's keys and values in turn. Its size is not asked: an object stream can make that lie. */
    static @Nullable Object[] flatten(Map<?, ?> map) {
        List<@Nullable Object> parts = new ArrayList<>();
        map.forEach((key, value) -> {
            parts.add(key);
            parts.add(value);
        });
        return parts.toArray();
    }

    /** Puts keys and values, given in turn, into a map. */
    static void putAll(Map<@Nullable Object, @Nullable Object> map, @Nullable Object[] parts) {
        for (int i = 0; i < parts.length; i += 2) {
            map.put(parts[i], parts[i + 1]);
        }
    }

    private static @Nullable Object[] parts(Object container) {
        return switch (container) {
            case Collection<?> elements -> elements.toArray();
            case Map<?, ?> map -> flatten(map);
            case Map.Entry<?, ?> entry -> new @Nullable Object[] {entry.getKey(), entry.getValue()};
            default -> new @Nullable Object[] {((Optional<?>) container).orElse(null)};
        };
    }

    /** A list or a queue: it never looks at its elements. */
    private static Shape sequence(
            int tag, Class<?> type, IntFunction<Collection<@Nullable Object>> factory, LongUnaryOperator heap) {
        return new Container(tag, type, Kind.FILLED, true, value -> ((Collection<?>) value).toArray(), heap) {
            @Override
            Object assemble(int count, Parts parts, Assembly assembly) throws ReflectiveOperationException {
                Collection<@Nullable Object> collection = factory.apply(count);
                assembly.created(collection);
                for (int i = 0; i < count; i++) {
                    collection.add(parts.get(i));
                }
                return collection;
            }
        };
    }

    private static Shape keyed(
            int tag,
            Class<?> type,
            BiFunction<Integer, @Nullable Comparator<Object>, Object> factory,
            LongUnaryOperator heap) {
        return new Keyed(tag, type, factory, heap);
    }

    /** {@code slots} is how many array slots each part takes. */
    private static Shape built(int tag, Class<?> type, boolean mutable, int slots, Function<Object[], Object> factory) {
        long shallow = HeapSize.shallow(type);
        return new Built(
                tag,
                type,
                mutable,
                Containers::parts,
                n -> shallow + (slots == 0 ? 0 : references(n * slots)),
                factory);
    }

    /** A mutable set or map. A sorted one has its comparator as its first part. */
    private static final class Keyed extends Container {
        private final BiFunction<Integer, @Nullable Comparator<Object>, Object> factory;
        private final int skipped;
        private final int width;

        Keyed(
                int tag,
                Class<?> type,
                BiFunction<Integer, @Nullable Comparator<Object>, Object> factory,
                LongUnaryOperator heap) {
            super(tag, type, Kind.FILLED, true, Keyed::withComparator, heap);
            this.factory = factory;
            this.skipped = type == TreeSet.class || type == TreeMap.class ? 1 : 0;
            this.width = Map.class.isAssignableFrom(type) ? 2 : 1;
        }

        @Override
        void write(Object value, GraphWriter out) throws ReflectiveOperationException {
            if (type == LinkedHashMap.class && isAccessOrdered(value)) {
                throw NeedsJdkSerialization.SIGNAL;
            }
            super.write(value, out);
        }

        @Override
        @SuppressWarnings("unchecked") // Erasure: the container holds whatever it held.
        Object assemble(int count, Parts parts, Assembly assembly) throws ReflectiveOperationException {
            if (count < skipped || (count - skipped) % width != 0) {
                throw CodecException.corrupt();
            }
            int number = assembly.current();
            Comparator<Object> order = skipped == 0 ? null : (Comparator<Object>) parts.get(0);
            Object container = factory.apply((count - skipped) / width, order);
            assembly.created(number, container);
            Parts afterComparator = i -> parts.get(i + skipped);
            @Nullable Object[] contents = afterComparator.take(count - skipped);
            if (assembly.isCyclic()) {
                assembly.defer(() -> fill(container, contents));
            } else {
                fill(container, contents);
            }
            return container;
        }

        @SuppressWarnings("unchecked") // As above.
        private void fill(Object container, @Nullable Object[] contents) {
            if (width == 2) {
                Map<@Nullable Object, @Nullable Object> map = (Map<@Nullable Object, @Nullable Object>) container;
                if (!map.isEmpty()) {
                    map.clear();
                }
                putAll(map, contents);
            } else {
                Set<@Nullable Object> set = (Set<@Nullable Object>) container;
                set.clear();
                Collections.addAll(set, contents);
            }
        }

        private static @Nullable Object[] withComparator(Object container) {
            if (container instanceof SortedSet<?> set) {
                return prepend(set.comparator(), set.toArray());
            }
            return container instanceof SortedMap<?, ?> map
                    ? prepend(map.comparator(), flatten(map))
                    : parts(container);
        }

        /** The map has no getter for this, but its clone inherits it. */
        @SuppressWarnings("unchecked") // The clone is emptied first.
        private static boolean isAccessOrdered(Object map) {
            Map<Integer, Integer> probe = (Map<Integer, Integer>) ((LinkedHashMap<?, ?>) map).clone();
            probe.clear();
            probe.put(1, 0);
            probe.put(2, 0);
            probe.put(1, 1);
            return probe.keySet().iterator().next() == 2;
        }
    }

    /** A container that a factory makes from all its parts at once. */
    private static final class Built extends Container {
        private final Function<Object[], Object> factory;

        Built(
                int tag,
                Class<?> type,
                boolean mutable,
                Function<Object, @Nullable Object[]> toParts,
                LongUnaryOperator heap,
                Function<Object[], Object> factory) {
            super(tag, type, Kind.BUILT, mutable, toParts, heap);
            this.factory = factory;
        }

        @Override
        Object assemble(int count, Parts parts, Assembly assembly) throws ReflectiveOperationException {
            Object container = factory.apply(parts.take(count));
            if (assembly.isCyclic()) {
                Object keys = container instanceof Map<?, ?> map ? map.keySet() : container;
                if (keys instanceof Set<?> set) {
                    assembly.verify(() -> set.containsAll(Arrays.asList(set.toArray())));
                }
            }
            return container;
        }
    }

    /** {@code List.of} and {@code Stream.toList} share a class, but only the first throws on {@code contains(null)}. */
    @SuppressWarnings("ReferenceEquality") // copyOf returns its argument only if that rejects nulls.
    private static @Nullable Object[] withNullTolerance(Object container) {
        List<?> list = (List<?>) container;
        @Nullable Object[] elements = list.toArray();
        return prepend(Arrays.asList(elements).contains(null) || List.copyOf(list) != list, elements);
    }

    private static Object listN(Object[] parts) {
        Object[] elements = Arrays.copyOfRange(parts, 1, parts.length);
        return (Boolean) parts[0] ? Stream.of(elements).toList() : List.of(elements);
    }

    @SuppressWarnings("unchecked") // An array of a generic type.
    private static Object mapOf(Object[] parts) {
        Map.Entry<Object, Object>[] entries = (Map.Entry<Object, Object>[]) new Map.Entry<?, ?>[(parts.length + 1) / 2];
        Arrays.setAll(entries, i -> Map.entry(parts[2 * i], parts[2 * i + 1]));
        return Map.ofEntries(entries);
    }

    private static @Nullable Object[] prepend(@Nullable Object first, @Nullable Object[] rest) {
        @Nullable Object[] parts = new Object[rest.length + 1];
        parts[0] = first;
        System.arraycopy(rest, 0, parts, 1, rest.length);
        return parts;
    }

    /** The table that a default hash map grows to, so that its order of iteration is usually the original's. */
    private static int capacity(long entries) {
        return Math.clamp((entries * 4 + 2) / 3, 16, 1 << 30);
    }

    private static long table(long entries, long node) {
        return entries == 0 ? 0 : references(Integer.highestOneBit(capacity(entries) - 1) * 2L) + entries * node;
    }
}
