package io.redjay.internal.settings;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.cache.CacheException;

/** Gathers what is wrong with the settings, so that one failed start shows all of it. */
final class Problems {
    private final Set<String> found = new LinkedHashSet<>();

    /** Runs one step, and notes its {@link Refusal}, if any, against the subject. */
    void check(String subject, Runnable step) {
        try {
            step.run();
        } catch (Refusal refusal) {
            add(subject, refusal.reason());
        }
    }

    /** Returns what the step finds, or nothing after noting its {@link Refusal} against the setting. */
    <T> Optional<T> attempt(Setting<?> setting, Supplier<Optional<T>> step) {
        try {
            return step.get();
        } catch (Refusal refusal) {
            add(setting.key(), refusal.reason());
            return Optional.empty();
        }
    }

    void add(String subject, String reason) {
        found.add(subject + ": " + reason);
    }

    void throwIfAny() {
        if (!found.isEmpty()) {
            String separator = found.size() == 1 ? " " : "\n  ";
            throw new CacheException("Invalid Redjay settings:" + separator + String.join(separator, found));
        }
    }
}
