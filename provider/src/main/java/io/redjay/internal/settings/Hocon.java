package io.redjay.internal.settings;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigValue;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Reads entries from HOCON, of which JSON is a subset. */
final class Hocon {
    private Hocon() {}

    static List<Entry> read(String text, URL url, ClassLoader loader, Problems problems) {
        ConfigObject root;
        try {
            root = parse(text, url, loader).toConfig().resolve().root();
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

    private static ConfigObject parse(String text, URL url, ClassLoader loader) {
        ConfigParseOptions options = ConfigParseOptions.defaults()
                .setOriginDescription(url.toString())
                .setClassLoader(loader)
                .setIncluder(new Siblings(url, loader));
        return ConfigFactory.parseString(text, options).root();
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
                        "expected a value, not a block; if this is part of a cache's name, put that name in double quotes");
            } else if (value instanceof ConfigObject inner && !inner.isEmpty()) {
                flatten(entry.key(), inner, entries, problems);
            } else {
                entries.add(entry);
            }
        });
    }

    /** Includes the files beside this one. Typesafe Config's own includer skips them in silence inside a jar. */
    private record Siblings(URL base, ClassLoader loader) implements ConfigIncluder, ConfigIncluderURL {
        @Override
        public ConfigObject include(ConfigIncludeContext context, String name) {
            if (name.contains(":") || name.startsWith("//") || name.endsWith(".properties")) {
                throw notASibling();
            }
            URL url;
            try {
                url = new URL(base, name.endsWith(".conf") || name.endsWith(".json") ? name : name + ".conf");
            } catch (MalformedURLException e) {
                throw notASibling();
            }
            Optional<String> text = SettingsFile.text(url);
            if (text.isEmpty() && !context.parseOptions().getAllowMissing()) {
                throw new Refusal("the required include " + url + " is missing");
            }
            return parse(text.orElse(""), url, loader);
        }

        @Override
        public ConfigObject includeURL(ConfigIncludeContext context, URL url) {
            throw notASibling();
        }

        @Override
        public ConfigIncluder withFallback(ConfigIncluder fallback) {
            return this;
        }

        private static Refusal notASibling() {
            return new Refusal(
                    "include takes the path of a .conf or .json file, file(...) or classpath(...), and no URL");
        }
    }
}
