package io.redjay.internal.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;

/**
 * Describes all that a caller can see of a graph, which is more than {@code equals} does: classes, order,
 * comparators, transient fields, which mutable objects are shared, and whether sets find their own elements.
 */
final class Portrait {
    private final StringBuilder text = new StringBuilder();
    private final IdentityHashMap<Object, Integer> mutables = new IdentityHashMap<>();

    static String of(Object value) {
        return new Portrait().draw(value).text.toString();
    }

    /** Returns the objects in a graph through which it could be changed. */
    static Set<Object> mutableParts(Object value) {
        return new Portrait().draw(value).mutables.keySet();
    }

    private Portrait draw(Object value) {
        if (value == null) {
            text.append("null ");
            return this;
        }
        if (isMutable(value)) {
            Integer seen = mutables.putIfAbsent(value, mutables.size());
            if (seen != null) {
                text.append('@').append(seen).append(' ');
                return this;
            }
        }
        text.append(value.getClass().isHidden() ? "lambda" : value.getClass().getName())
                .append('(');
        drawContent(value);
        text.append(") ");
        return this;
    }

    @SuppressWarnings("JavaUtilDate")
    private void drawContent(Object value) {
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                draw(Array.get(value, i));
            }
        } else if (value instanceof Collection<?> elements) {
            draw(value instanceof SortedSet<?> sorted ? sorted.comparator() : null);
            inOrder(elements).forEach(this::draw);
        } else if (value instanceof Map<?, ?> map) {
            draw(value instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
            inOrder(map.keySet()).forEach(key -> draw(key).draw(map.get(key)));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            draw(entry.getKey()).draw(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            draw(optional.orElse(null));
        } else if (value instanceof Date date) {
            text.append(date.getTime()).append(value instanceof java.sql.Timestamp exact ? exact.getNanos() : 0);
        } else if (value instanceof Calendar calendar) {
            text.append(calendar.toInstant()).append(calendar.getTimeZone().getID());
        } else if (value instanceof Throwable failure) {
            draw(failure.getMessage()).draw(failure.getCause());
        } else if (value instanceof Enum<?> || (isJdk(value.getClass()) && !(value instanceof Comparator))) {
            text.append(value instanceof Double number ? Double.toHexString(number) : value);
        }
        for (Field field : fields(value.getClass())) {
            try {
                text.append(field.getName()).append('=');
                draw(field.get(value));
            } catch (IllegalAccessException e) {
                throw new LinkageError(field.toString(), e);
            }
        }
    }

    /** A hash table's order is not its own, and may differ between JVMs. */
    private List<Object> inOrder(Collection<?> elements) {
        List<Object> list = new ArrayList<>(elements);
        if (elements instanceof Set<?> set) {
            text.append(set.containsAll(list) ? "" : "lost an element ");
            if (!set.spliterator().hasCharacteristics(Spliterator.ORDERED)) {
                list.sort(Comparator.comparing(e -> e instanceof Model.Member member ? member.who : of(e)));
            }
        }
        return list;
    }

    private static boolean isMutable(Object value) {
        String name = value.getClass().getName();
        if (value instanceof Collection || value instanceof Map) {
            return !name.contains("Immutable") && !name.startsWith("java.util.Collections$");
        }
        return value.getClass().isArray()
                || value instanceof Date
                || fields(value.getClass()).stream().anyMatch(field -> !Modifier.isFinal(field.getModifiers()));
    }

    private static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> c = type; !isJdk(c) && !c.isArray() && !c.isHidden(); c = c.getSuperclass()) {
            Collections.addAll(fields, c.getDeclaredFields());
        }
        fields.removeIf(field -> Modifier.isStatic(field.getModifiers()) || !field.trySetAccessible());
        fields.sort(Comparator.comparing(Field::getName));
        return fields;
    }

    private static boolean isJdk(Class<?> type) {
        return type.getModule().isNamed();
    }
}
