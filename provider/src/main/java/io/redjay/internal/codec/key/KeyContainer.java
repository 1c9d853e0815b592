package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.CodecException;
import java.lang.reflect.Array;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The kinds of container in a key. All containers of a kind with equal parts are equal, so they share one tag. */
enum KeyContainer {
    LIST("list"),
    SET("set"),
    /** Its parts are its entries. */
    MAP("map"),
    ENTRY("entry"),
    OPTIONAL("optional"),
    /** An array of references. {@code Arrays.equals} pays no heed to the component type. */
    ARRAY("array");

    final String tag;

    KeyContainer(String tag) {
        this.tag = tag;
    }

    static @Nullable KeyContainer of(Object value) {
        return switch (value) {
            case List<?> _ -> LIST;
            case Set<?> _ -> SET;
            case Map<?, ?> _ -> MAP;
            case Map.Entry<?, ?> _ -> ENTRY;
            case Optional<?> _ -> OPTIONAL;
            default -> value.getClass().isArray() ? ARRAY : null;
        };
    }

    static @Nullable KeyContainer named(String tag) {
        return Arrays.stream(values())
                .filter(kind -> kind.tag.equals(tag))
                .findFirst()
                .orElse(null);
    }

    /** Returns whether the order of the parts means nothing. */
    boolean isUnordered() {
        return this == SET || this == MAP;
    }

    @SuppressWarnings("ReferenceEquality") // the JDK's own instances
    @Nullable
    Object[] parts(Object value) {
        Comparator<?> order = value instanceof SortedSet<?> set
                ? set.comparator()
                : value instanceof SortedMap<?, ?> map ? map.comparator() : null;
        boolean natural = order == null || order == Comparator.naturalOrder() || order == Collections.reverseOrder();
        if (!natural || value instanceof IdentityHashMap) {
            throw new CodecException(
                    value.getClass(), "does not compare its elements by equals; copy it to a HashSet or HashMap");
        }
        return switch (this) {
            case LIST, SET -> ((Collection<?>) value).toArray();
            case MAP -> ((Map<?, ?>) value).entrySet().toArray();
            case ENTRY ->
                new @Nullable Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()};
            case OPTIONAL -> ((Optional<?>) value).stream().toArray();
            case ARRAY ->
                IntStream.range(0, Array.getLength(value))
                        .mapToObj(i -> Array.get(value, i))
                        .toArray();
        };
    }

    /** Returns a container of this kind that a field of the declared type can hold. */
    @SuppressWarnings("JdkObsolete") // For a field that is declared so.
    Object build(@Nullable Object[] parts, Class<?> declared) {
        Object built = switch (this) {
            case LIST ->
                fill(declared.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>(), parts);
            case SET -> set(parts, declared);
            case MAP -> map(parts, declared);
            case ENTRY -> new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1]);
            case OPTIONAL -> parts.length == 0 ? Optional.empty() : Optional.ofNullable(parts[0]);
            case ARRAY -> array(parts, declared.isArray() ? declared.getComponentType() : Object.class);
        };
        if (!declared.isInstance(built)) {
            throw new CodecException(declared, "cannot be rebuilt in a key; declare the field as a List, Set or Map");
        }
        return built;
    }

    @SuppressWarnings("unchecked") // The declared type says that the elements are constants of one enum.
    private static <E extends Enum<E>> Object set(@Nullable Object[] parts, Class<?> declared) {
        if (declared == EnumSet.class && parts.length > 0) {
            return EnumSet.copyOf((List<E>) (List<?>) Arrays.asList(parts));
        }
        return fill(declared.isAssignableFrom(LinkedHashSet.class) ? new LinkedHashSet<>() : new TreeSet<>(), parts);
    }

    private static Object map(@Nullable Object[] entries, Class<?> declared) {
        Map<Object, Object> map =
                declared.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        for (Object part : entries) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) Objects.requireNonNull(part);
            map.put(entry.getKey(), entry.getValue());
        }
        return map;
    }

    private static Object array(@Nullable Object[] parts, Class<?> component) {
        Object array = Array.newInstance(component, parts.length);
        for (int i = 0; i < parts.length; i++) {
            Array.set(array, i, parts[i]);
        }
        return array;
    }

    private static Object fill(Collection<@Nullable Object> collection, @Nullable Object[] parts) {
        Collections.addAll(collection, parts);
        return collection;
    }
}
