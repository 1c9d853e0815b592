package io.redjay.internal.settings;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Reads entries from HOCON, of which JSON is a subset. */
final class Hocon {
    private Hocon() {}

    static List<Entry> read(String text, URL url, ClassLoader loader, Problems problems) {
        ConfigObject root;
        try {
            root = new HoconFile(url, loader, List.of())
                    .parse(text)
                    .toConfig()
                    .resolve()
                    .root();
        } catch (ConfigException.UnresolvedSubstitution e) {
            throw new Refusal("the ${...}" + place(e, url) + " has no value; set that environment variable, write"
                    + " ${?...} to make it optional, or put the value in double quotes if it is plain text");
        } catch (ConfigException e) {
            throw new Refusal("not valid HOCON" + place(e, url) + "; check braces, quotes and includes, and put URIs,"
                    + " passwords and names with special characters in double quotes");
        }
        List<Entry> entries = new ArrayList<>();
        flatten(new Key(List.of()), root, entries, problems);
        return entries;
    }

    /** The place is all that is safe to take from an error: its message quotes the text around it. */
    private static String place(ConfigException error, URL file) {
        ConfigOrigin origin = error.origin();
        if (origin == null || origin.lineNumber() < 0) {
            return "";
        }
        String source = origin.withLineNumber(-1).description();
        return " at line " + origin.lineNumber() + (source.equals(file.toString()) ? "" : " of " + source);
    }

    private static void flatten(Key parent, ConfigObject block, List<Entry> entries, Problems problems) {
        new TreeMap<String, ConfigValue>(block).forEach((name, value) -> {
            Entry entry = new Entry(parent.child(name), value, value.origin().description());
            if (value instanceof ConfigObject && entry.key().endsInCacheSetting()) {
                // HOCON lets this block replace a value of the same name, so a setting may already be lost.
                problems.add(
                        entry.toString(),
                        "expected a value, not a block; if this is part of a cache's name,"
                                + " put that name in double quotes");
            } else if (value instanceof ConfigObject inner && !inner.isEmpty()) {
                flatten(entry.key(), inner, entries, problems);
            } else {
                entries.add(entry);
            }
        });
    }
}
