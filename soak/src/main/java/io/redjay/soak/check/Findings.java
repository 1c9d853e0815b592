package io.redjay.soak.check;

import io.redjay.soak.history.Event;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What one pass over a history has checked and found. */
final class Findings {
    final Map<Promise, Long> checked = new EnumMap<>(Promise.class);
    final List<Violation> violations = new ArrayList<>();

    long missesInOutages;
    long errorsInOutages;

    /** Reads of a replaced value within the bound, which only a near cache serves. */
    long staleReads;

    long stalestMicros;
    long longestStepMicros;

    void count(Promise promise) {
        checked.merge(promise, 1L, Long::sum);
    }

    void broken(Promise promise, Event event, String evidence) {
        violations.add(new Violation(promise, event, evidence));
    }
}
