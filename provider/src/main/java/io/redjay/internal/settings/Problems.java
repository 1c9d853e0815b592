package io.redjay.internal.settings;

import java.util.LinkedHashSet;
import java.util.Set;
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
