package io.redjay.soak.check;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Outcome;
import io.redjay.soak.history.Terms;
import io.redjay.soak.history.Window.Kind;

/** Checks what needs no other call as evidence: whether a call was allowed to fail, and how long it took. */
final class Conduct {
    private static final long LONGEST_STEP_MICROS = Terms.micros(Terms.TIMEOUT) * 11 / 10;

    private final Faults faults;
    private final Findings findings;

    Conduct(Faults faults, Findings findings) {
        this.faults = faults;
        this.findings = findings;
    }

    void check(Event event) {
        if (event.call() != Call.PAUSE && event.call() != Call.HEARD && event.call() != Call.LOAD) {
            checkOutcome(event);
            checkTime(event);
        }
    }

    private void checkOutcome(Event event) {
        boolean planned = faults.any(Kind.PLANNED, null, event.start(), event.end());
        Promise promise = planned ? Promise.PLANNED_CHANGES : Promise.OUTAGES;
        findings.count(promise);
        if (event.outcome().isKnown()) {
            return;
        }
        if (event.outcome() == Outcome.CRASHED) {
            findings.broken(promise, event, "threw something other than a CacheException");
        } else if (event.call().isRead() && event.call() != Call.PEEK) {
            findings.broken(promise, event, "threw, where a read must report a miss");
        } else if (event.key() != null && event.key().area() == Area.DEGRADING) {
            findings.broken(promise, event, "threw, where a plain write must degrade");
        } else if (faults.inOutage(event, event.call().isBulk() ? null : event.key())) {
            findings.errorsInOutages++;
        } else {
            findings.broken(promise, event, "failed while its JVM could reach the key's primary");
        }
    }

    private void checkTime(Event event) {
        int steps = stepsOf(event);
        if (steps > 0) {
            findings.count(Promise.TIME);
            long took = event.end() - event.start() - faults.pausedDuring(event);
            if (steps == 1) {
                findings.longestStepMicros = Math.max(findings.longestStepMicros, took);
            }
            if (took > steps * LONGEST_STEP_MICROS) {
                findings.broken(
                        Promise.TIME, event, "took " + took + " µs besides pauses, in at most " + steps + " step(s)");
            }
        }
    }

    /** The most steps to Redis that the call takes, or 0 if it may also wait for another caller's lock or load. */
    private static int stepsOf(Event event) {
        Key key = event.key();
        Area area = key == null ? null : key.area();
        return switch (event.call()) {
            case FENCE -> 1;
            // A large value's start comes first, and then the whole.
            case CONTAINS_KEY -> area == Area.LARGE ? 2 : 1;
            case GET, GET_ALL -> area == Area.LOADING ? 0 : area == Area.LARGE ? 2 : 1;
            // A write may first have to ask who listens.
            case PUT, PUT_ALL -> area == Area.LISTENED ? 0 : 2;
            default -> 0;
        };
    }
}
