package io.redjay.internal.settings;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the setting that a key means when case and separators do not count. */
public final class RelaxedNames {
    private static final Pattern SECTION = Pattern.compile("(?is)redjay[._](?:(defaults|caches)[._])?(.+)");
    private static final Pattern SEPARATOR = Pattern.compile("[._]");

    private RelaxedNames() {}

    public static Optional<String> standard(String key) {
        Matcher parts = SECTION.matcher(key);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String rest = parts.group(2);
        if (parts.group(1) == null) {
            return find(rest, Setting.PER_MANAGER).map(name -> "redjay." + name);
        }
        if (parts.group(1).equalsIgnoreCase(Key.DEFAULTS)) {
            return find(rest, Setting.PER_CACHE).map(name -> "redjay.defaults." + name);
        }
        // The shortest name of a cache comes first, which leaves the longest setting.
        return SEPARATOR
                .matcher(rest)
                .results()
                .flatMap(cut -> find(rest.substring(cut.end()), Setting.PER_CACHE)
                        .map(name -> "redjay.caches." + rest.substring(0, cut.start()) + "." + name)
                        .stream())
                .findFirst();
    }

    private static Optional<String> find(String written, List<Setting<?>> settings) {
        return settings.stream()
                .map(Setting::name)
                .filter(name -> letters(name).equals(letters(written)))
                .findFirst();
    }

    private static String letters(String name) {
        return name.replaceAll("[._-]", "").toLowerCase(Locale.ROOT);
    }
}
