package io.redjay.soak.check;

import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Window.Kind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that one JVM's listener heard of one key only values that were written, each at most once, and in order. */
final class Hearing {
    private final Key key;
    private final Versions versions;
    private final Faults faults;
    private final Findings findings;
    private final Map<Long, Event> heard = new HashMap<>();
    private @Nullable Version newest;

    private Hearing(Key key, Versions versions, Faults faults, Findings findings) {
        this.key = key;
        this.versions = versions;
        this.faults = faults;
        this.findings = findings;
    }

    static void check(Key key, List<Event> events, Versions versions, Faults faults, Findings findings) {
        Map<Integer, Hearing> listeners = new HashMap<>();
        events.stream()
                .filter(event -> event.call() == Call.HEARD)
                .sorted(Comparator.comparingLong(Event::start))
                .forEach(event -> listeners
                        .computeIfAbsent(event.jvm(), jvm -> new Hearing(key, versions, faults, findings))
                        .hear(event));
    }

    private void hear(Event event) {
        findings.count(Promise.LISTENERS);
        Version version = versions.ofValue(event.saw());
        Event earlier = heard.put(event.saw(), event);
        if (version == null) {
            findings.broken(Promise.LISTENERS, event, "heard of a value that nobody had written to this key");
        } else if (earlier != null) {
            findings.broken(Promise.LISTENERS, event, "had heard of it already:\n    " + earlier);
        } else if (newest == null || version.from > newest.from) {
            newest = version;
        } else if (version.by < newest.from && !faults.any(Kind.MOVE, key, version.from, newest.by)) {
            // Two servers' events take different ways, so the order holds only while the key stays on one.
            findings.broken(Promise.LISTENERS, event, "had already heard of a later write:\n    " + newest);
        }
    }
}
