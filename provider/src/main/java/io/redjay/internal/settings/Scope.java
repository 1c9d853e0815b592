package io.redjay.internal.settings;

import com.typesafe.config.ConfigValue;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The checked values of a manager, of the cache defaults or of one cache. A later value replaces an earlier one. */
final class Scope {
    private final Map<String, ConfigValue> values = new HashMap<>();
    private final Map<String, Object> instances = new HashMap<>();

    void set(Setting<?> setting, ConfigValue value) {
        // Parsed now, so that a bad value is found at start even if no cache uses it or a stronger source hides it.
        setting.parse(value);
        values.put(setting.name(), value);
        instances.remove(setting.name());
    }

    void setInstance(Setting<?> setting, Object instance) {
        instances.put(setting.name(), instance);
    }

    Optional<Object> instance(Setting<?> setting) {
        return Optional.ofNullable(instances.get(setting.name()));
    }

    void setAll(Scope stronger) {
        values.putAll(stronger.values);
    }

    void fillFrom(Scope weaker) {
        weaker.instances.forEach((name, instance) -> {
            if (!values.containsKey(name)) {
                instances.put(name, instance);
            }
        });
        weaker.values.forEach(values::putIfAbsent);
    }

    boolean has(Setting<?> setting) {
        return values.containsKey(setting.name());
    }

    void unset(Setting<?> setting) {
        values.remove(setting.name());
    }

    <T> T get(Setting<T> setting) {
        ConfigValue value = values.get(setting.name());
        return value == null ? setting.defaultValue() : setting.parse(value);
    }
}
