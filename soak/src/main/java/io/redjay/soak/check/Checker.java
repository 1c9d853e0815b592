package io.redjay.soak.check;

import io.redjay.soak.history.Event;
import io.redjay.soak.history.History;
import io.redjay.soak.history.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Judges a history. It searches no orders of calls: it tests conditions that every lawful history meets, by sorting
 * and binary search. So an alarm is a proof, while calls that all overlap can hide a fault.
 */
public final class Checker {
    private Checker() {}

    public static Report check(History history) {
        Faults faults = new Faults(history);
        Fences fences = new Fences(history.events());
        Findings findings = new Findings();
        Conduct conduct = new Conduct(faults, findings);
        Map<Key, List<Event>> byKey = new HashMap<>();
        for (Event event : history.events()) {
            conduct.check(event);
            if (event.key() != null) {
                byKey.computeIfAbsent(event.key(), key -> new ArrayList<>()).add(event);
            }
        }
        // The second pass only counts how many calls needed an excuse.
        Findings unexcused = new Findings();
        byKey.forEach((key, events) -> {
            checkKey(key, events, faults, fences, true, findings);
            checkKey(key, events, faults, fences, false, unexcused);
        });
        return new Report(history, faults.countByName(), findings, unexcused);
    }

    private static void checkKey(
            Key key, List<Event> events, Faults faults, Fences fences, boolean excusing, Findings findings) {
        Versions versions = new Versions(key, events, faults, fences, excusing);
        Successions successions = new Successions(versions, faults, findings);
        successions.checkUpdates();
        successions.checkCreations();
        events.forEach(new Observations(key, versions, fences, findings)::check);
        Hearing.check(key, events, versions, faults, findings);
    }
}
