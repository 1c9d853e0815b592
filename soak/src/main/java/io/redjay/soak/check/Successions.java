package io.redjay.soak.check;

import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Terms;
import io.redjay.soak.history.Window.Kind;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/** Checks that no two atomic changes of one key built on the same state, which is how an increment is lost. */
final class Successions {
    private final Versions versions;
    private final Faults faults;
    private final Findings findings;

    Successions(Versions versions, Faults faults, Findings findings) {
        this.versions = versions;
        this.faults = faults;
        this.findings = findings;
    }

    /** Gives each value its successor. */
    void checkUpdates() {
        versions.stream().filter(Version::isEvidence).forEach(version -> {
            Event change = version.writer;
            Version before = change == null ? null : versions.ofValue(change.saw());
            if (change == null || before == null) {
                return;
            }
            if (before.successor == null) {
                before.successor = version;
            } else {
                findings.broken(Promise.ATOMICITY, change, "changed the same value as\n    " + before.successor);
            }
        });
    }

    /**
     * Absences have no names, so this pairs each creation with one that it can have ended. Taking the creations by their
     * end, and for each the absence that is soonest out of reach, finds such a pairing whenever there is one.
     */
    void checkCreations() {
        Timeline values = new Timeline(
                versions.stream().filter(version -> version.isValue && version.isEvidence()), v -> v.by, v -> v.heldAt);
        Iterator<Version> absences = versions.stream()
                .filter(version -> !version.isValue)
                .sorted(Comparator.comparingLong(version -> version.from))
                .iterator();
        List<Version> creations = versions.stream()
                .filter(this::isCreation)
                .sorted(Comparator.comparingLong(Version::placedBy))
                .toList();
        TreeMap<Long, Integer> unclaimed = new TreeMap<>();
        Version upcoming = absences.next();
        for (Version creation : creations) {
            for (;
                    upcoming != null && upcoming.from < creation.placedBy();
                    upcoming = absences.hasNext() ? absences.next() : null) {
                unclaimed.merge(upcoming.by, 1, Integer::sum);
            }
            Event event = Objects.requireNonNull(creation.writer);
            Promise promise = event.call() == Call.LOAD ? Promise.LOADS : Promise.ATOMICITY;
            findings.count(promise);
            Version before = values.highestBefore(creation.from, creation);
            Long absence = unclaimed.ceilingKey(before == null ? Long.MIN_VALUE : before.heldAt);
            if (absence == null) {
                findings.broken(
                        promise,
                        event,
                        "found the entry absent, yet other calls have ended each absence that it can have found");
            } else {
                unclaimed.computeIfPresent(absence, (time, count) -> count == 1 ? null : count - 1);
            }
        }
    }

    private boolean isCreation(Version version) {
        Event event = version.writer;
        if (event == null || !version.isValue || event.saw() != Event.ABSENT || version.mayBeLost) {
            return false;
        }
        if (event.call() != Call.LOAD) {
            return version.applied;
        }
        // In an outage, a JVM loads without the lease or fails to store, and then another loads too.
        long storedBy = event.end() + Terms.micros(Terms.TIMEOUT);
        return faults.last(Kind.OUTAGE, event.jvm(), null, event.start(), storedBy) == null;
    }
}
