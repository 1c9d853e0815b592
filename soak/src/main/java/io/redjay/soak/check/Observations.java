package io.redjay.soak.check;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Outcome;
import io.redjay.soak.history.Window;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks that each call on one key saw a state that somebody wrote, and that was recent enough for that call. */
final class Observations {
    private final Key key;
    private final Versions versions;
    private final Fences fences;
    private final Findings findings;
    private final Rivals anything;
    private final Rivals values;
    private final Rivals absences;
    private final Timeline possibleValues;
    private final Timeline possibleAbsences;

    Observations(Key key, Versions versions, Fences fences, Findings findings) {
        this.key = key;
        this.versions = versions;
        this.fences = fences;
        this.findings = findings;
        this.anything = new Rivals(version -> true);
        this.values = new Rivals(version -> version.isValue);
        this.absences = new Rivals(version -> !version.isValue);
        this.possibleValues = new Timeline(versions.stream().filter(v -> v.isValue), v -> v.from, Version::placedBy);
        this.possibleAbsences = new Timeline(versions.stream().filter(v -> !v.isValue), v -> v.from, Version::placedBy);
    }

    void check(Event event) {
        if (versions.isStandIn(event)) {
            findings.missesInOutages++;
        } else if (event.outcome() == Outcome.REFUSED && event.call().compares()) {
            checkMismatch(event);
        } else if (versions.observes(event)) {
            checkState(event);
        }
    }

    private void checkState(Event event) {
        if (event.saw() == Event.ABSENT) {
            checkLikeliest(event, possibleAbsences, values);
        } else if (event.saw() == Event.PRESENT) {
            checkLikeliest(event, possibleValues, absences);
        } else {
            checkValue(event);
        }
    }

    private void checkValue(Event event) {
        findings.count(Promise.VALUES);
        Version seen = versions.ofValue(event.saw());
        Event refuser = versions.refuserOf(event.saw());
        if (seen == null && refuser != null) {
            findings.broken(
                    Promise.ATOMICITY,
                    event,
                    "saw a change that was made twice, or reported as not made:\n    " + refuser);
        } else if (seen == null || seen.from > versions.endOf(event)) {
            findings.broken(Promise.VALUES, event, "saw a value that nobody had written to this key");
        } else {
            if (key.area() == Area.EXPIRING) {
                findings.count(Promise.EXPIRY);
                if (event.start() > versions.latestExpiryOf(seen)) {
                    findings.broken(Promise.EXPIRY, event, "saw the expired value of\n    " + seen);
                }
            }
            if (!seen.mayBeLost) {
                checkAge(event, seen, anything);
            }
        }
    }

    /** The call does not tell which version it saw, so it gets the benefit of the latest that it can have seen. */
    private void checkLikeliest(Event event, Timeline candidates, Rivals rivals) {
        Version seen = candidates.highestBefore(versions.endOf(event), versions.writtenBy(event));
        Window loss = versions.lossAround(event);
        if (seen == null) {
            findings.broken(Promise.VALUES, event, "found a value before anybody had written one");
        } else if (loss == null || seen.by < loss.from()) {
            checkAge(event, seen, rivals);
        }
    }

    private void checkAge(Event event, Version seen, Rivals rivals) {
        if (versions.mayBeDeposed(event)) {
            return;
        }
        Version next = rivals.firstAfter(seen);
        long horizon = fences.horizonOf(event);
        boolean tooOld = next != null && next.by < horizon;
        if (!event.call().isRead()) {
            findings.count(Promise.ATOMICITY);
            if (tooOld) {
                replaced(Promise.ATOMICITY, event, seen, next);
            }
            return;
        }
        findings.count(Promise.STALENESS);
        if (horizon > Fences.unfencedHorizonOf(event)) {
            findings.count(Promise.FENCE);
        }
        Version latestOwn = rivals.own(event.jvm()).highestBefore(event.start(), null);
        if (latestOwn != null && latestOwn.by >= horizon) {
            findings.count(Promise.OWN_WRITES);
        }
        Version ownNext = rivals.firstOwnAfter(seen, event.jvm());
        if (next != null && next.by < Fences.unfencedHorizonOf(event)) {
            replaced(Promise.STALENESS, event, seen, next);
        } else if (tooOld) {
            replaced(Promise.FENCE, event, seen, next);
        } else if (ownNext != null && returnOf(ownNext) < event.start()) {
            replaced(Promise.OWN_WRITES, event, seen, ownNext);
        } else if (next != null && next.by < event.start()) {
            findings.staleReads++;
            findings.stalestMicros = Math.max(findings.stalestMicros, event.start() - next.by);
        }
    }

    private void checkMismatch(Event event) {
        findings.count(Promise.ATOMICITY);
        Version expected = versions.ofValue(event.saw());
        if (expected != null
                && expected.isEvidence()
                && expected.by < event.start()
                && expected.heldAt > event.end()
                && versions.lossAround(event) == null) {
            findings.broken(Promise.ATOMICITY, event, "was refused, yet all the while the entry held\n    " + expected);
        }
    }

    private void replaced(Promise promise, Event event, Version seen, @Nullable Version next) {
        findings.broken(
                promise, event, "saw what came of\n    " + seen + "\n  which had been replaced by\n    " + next);
    }

    private static long returnOf(Version version) {
        return Objects.requireNonNull(version.writer).end();
    }

    /** The versions that can prove that another was replaced. */
    private final class Rivals {
        private final Predicate<Version> kind;
        private final Timeline everyones;
        private final Map<Integer, Timeline> byJvm = new HashMap<>();

        Rivals(Predicate<Version> kind) {
            this.kind = kind;
            this.everyones =
                    new Timeline(versions.stream().filter(kind).filter(Version::isEvidence), v -> v.by, v -> v.heldAt);
        }

        /** These bind their JVM even if Redis never took them, as under {@code degrade}. */
        Timeline own(int jvm) {
            return byJvm.computeIfAbsent(
                    jvm,
                    _ -> new Timeline(
                            versions.stream().filter(kind).filter(v -> versions.binds(jvm, v)),
                            Observations::returnOf,
                            v -> v.heldAt));
        }

        @Nullable
        Version firstAfter(Version seen) {
            Version later = everyones.firstAbove(seen.placedBy(), seen);
            Version successor = successorOf(seen);
            return successor != null && (later == null || successor.by < later.by) ? successor : later;
        }

        @Nullable
        Version firstOwnAfter(Version seen, int jvm) {
            Version successor = successorOf(seen);
            return successor != null && versions.binds(jvm, successor)
                    ? successor
                    : own(jvm).firstAbove(seen.placedBy(), seen);
        }

        /** Where the version is a guess, its successor says nothing of the other candidates. */
        private @Nullable Version successorOf(Version seen) {
            return this == anything ? seen.successor : null;
        }
    }
}
