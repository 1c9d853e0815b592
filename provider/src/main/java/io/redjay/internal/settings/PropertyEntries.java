package io.redjay.internal.settings;

import com.typesafe.config.ConfigValueFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads entries from {@link Properties}, which frameworks fill with objects as well as strings. */
final class PropertyEntries {
    private PropertyEntries() {}

    /** Returns the entries under {@code redjay}. Other values are not touched: even their toString is not ours. */
    static List<Entry> read(Properties properties, String origin, Problems problems) {
        Map<String, Object> values = new TreeMap<>();
        // Only the first view has the defaults, and only the second has the values that are not strings.
        properties.stringPropertyNames().forEach(name -> values.put(name, properties.getProperty(name)));
        properties.forEach((name, value) -> {
            if (name instanceof String text) {
                values.put(text, value);
            }
        });
        for (String name : allNames(properties)) {
            if (!values.containsKey(name) && new Key(Key.split(name)).isRedjays()) {
                problems.add(name + " (" + origin + ")", "a value in the defaults of Properties must be a String");
            }
        }
        List<Entry> entries = new ArrayList<>();
        values.forEach((name, value) -> problems.check(origin, () -> {
            Key key = Key.of(name);
            if (key.isRedjays() && UserObjects.isOne(value)) {
                entries.add(new Entry(key, ConfigValueFactory.fromAnyRef(Object.class.getName()), origin, value));
            } else if (key.isRedjays()) {
                entries.add(new Entry(key, ConfigValueFactory.fromAnyRef(plain(value)), origin));
            }
        }));
        return entries;
    }

    /** The only view that shows a default whose value is not a string, though no method hands that value out. */
    private static List<String> allNames(Properties properties) {
        try {
            return Collections.list(properties.propertyNames()).stream()
                    .map(String::valueOf)
                    .toList();
        } catch (ClassCastException keyIsNotAString) {
            return List.of();
        }
    }

    /** Durations become ISO text here: Typesafe Config would make them bare numbers. */
    private static Object plain(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(PropertyEntries::plain).toList();
        }
        if (value instanceof Object[] items) {
            return plain(Arrays.asList(items));
        }
        if (value instanceof char[] characters) {
            return new String(characters);
        }
        return value instanceof Class<?> type ? type.getName() : String.valueOf(value);
    }
}
