package io.redjay.internal.settings;

import com.typesafe.config.ConfigValue;
import org.jspecify.annotations.Nullable;

/**
 * One key and value from some source, not yet checked. Sources are lists of these and not merged {@code Config} trees,
 * because a tree cannot hold {@code a.ttl} beside {@code a.ttl.idle} and drops one in silence.
 *
 * @param origin where a user would go to change it
 * @param instance an object of the application's, for which the value only stands in
 */
record Entry(
        Key key, ConfigValue value, String origin, @Nullable Object instance) {
    Entry(Key key, ConfigValue value, String origin) {
        this(key, value, origin, null);
    }

    /** Returns the setting that the key names, or throws a {@link Refusal} that suggests one. */
    Setting<?> setting() {
        return key.setting().orElseThrow(() -> new Refusal("unknown setting; " + suggestion()));
    }

    private String suggestion() {
        boolean keyEndedEarly =
                key.isUnder(Key.CACHES) && value.unwrapped() instanceof String text && text.contains("=");
        return keyEndedEarly
                ? "in a .properties file, put a backslash before each space, colon and equals sign of a cache's name"
                : "the nearest is " + Spelling.nearest(key);
    }

    /** Names the entry in a message, without its value. */
    @Override
    public String toString() {
        return key + " (" + origin + ")";
    }
}
