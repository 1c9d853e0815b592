package io.redjay.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * A manager's properties, with the keys set apart that only a framework gives.
 *
 * @param fallbacks what stood under {@code redjay.fallback}, under the keys of the settings that they stand in for
 * @param useSystemSettings false if the framework has merged system properties and the environment into these
 */
record FrameworkProperties(List<Entry> settings, List<Entry> fallbacks, boolean useSystemSettings) {
    static final String FALLBACK = "fallback";
    private static final List<String> USE_SYSTEM_SETTINGS = List.of(Key.ROOT, "use-system-settings");

    static FrameworkProperties read(Properties properties, Problems problems) {
        List<Entry> settings = new ArrayList<>();
        List<Entry> fallbacks = new ArrayList<>();
        List<Boolean> flags = new ArrayList<>();
        for (Entry entry : PropertyEntries.read(properties, "the manager's properties", problems)) {
            if (entry.key().parts().equals(USE_SYSTEM_SETTINGS)) {
                problems.check(entry.toString(), () -> flags.add(Values.flag(entry.value())));
            } else if (entry.key().isUnder(FALLBACK)) {
                fallbacks.add(
                        new Entry(replaced(entry.key()), entry.value(), "a framework's fallback", entry.instance()));
            } else {
                settings.add(entry);
            }
        }
        return new FrameworkProperties(settings, fallbacks, !flags.contains(false));
    }

    private static Key replaced(Key fallback) {
        List<String> setting = fallback.parts().subList(2, fallback.parts().size());
        boolean perCache =
                Setting.PER_CACHE.stream().anyMatch(known -> known.path().equals(setting));
        return new Key(perCache ? List.of(Key.ROOT, Key.DEFAULTS) : List.of(Key.ROOT)).child(String.join(".", setting));
    }
}
