package io.redjay.soak.check;

import static io.redjay.soak.history.Terms.micros;

import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.History;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Terms;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fault log and the clients' pauses, indexed by time so that a question costs the same in a run of any length. */
final class Faults {
    private static final long BUCKET_MICROS = 1_000_000;

    /** For bytes that the network has let go of to reach a server. */
    private static final long DELIVERY_MICROS = 1_000_000;

    private final List<Window> windows = new ArrayList<>();
    private final Map<Kind, Map<Long, List<Window>>> buckets = new EnumMap<>(Kind.class);
    private final Map<Integer, TreeMap<Long, Event>> pausesByEnd = new HashMap<>();

    Faults(History history) {
        history.windows().forEach(this::add);
        for (Event event : history.events()) {
            if (event.call() == Call.PAUSE) {
                pausesByEnd.computeIfAbsent(event.jvm(), jvm -> new TreeMap<>()).put(event.end(), event);
                // Whoever caused it, such a pause can use up a call's time-out.
                if (event.end() - event.start() > micros(Terms.TIMEOUT) / 2) {
                    long until = event.end() + micros(Terms.RECOVERY);
                    add(new Window(Kind.OUTAGE, event.start(), until, event.jvm(), Set.copyOf(Key.ALL), "pause"));
                }
            }
        }
    }

    private void add(Window window) {
        windows.add(window);
        for (long bucket = window.from() / BUCKET_MICROS; bucket <= window.until() / BUCKET_MICROS; bucket++) {
            buckets.computeIfAbsent(window.kind(), kind -> new HashMap<>())
                    .computeIfAbsent(bucket, _ -> new ArrayList<>())
                    .add(window);
        }
    }

    /** Of the windows that overlap the interval, the one that ends last. */
    @Nullable
    Window last(Kind kind, int jvm, @Nullable Key key, long from, long until) {
        Map<Long, List<Window>> ofKind = buckets.getOrDefault(kind, Map.of());
        Window last = null;
        for (long bucket = from / BUCKET_MICROS; bucket <= until / BUCKET_MICROS; bucket++) {
            for (Window window : ofKind.getOrDefault(bucket, List.of())) {
                boolean overlaps = window.from() <= until && from <= window.until() && window.hits(jvm, key);
                if (overlaps && (last == null || window.until() > last.until())) {
                    last = window;
                }
            }
        }
        return last;
    }

    boolean any(Kind kind, @Nullable Key key, long from, long until) {
        return last(kind, Window.EVERY_JVM, key, from, until) != null;
    }

    boolean inOutage(Event event, @Nullable Key key) {
        return last(Kind.OUTAGE, event.jvm(), key, event.start(), event.end()) != null;
    }

    /** The time by which a call with an unknown outcome has been applied, if it ever is. */
    long settledBy(Event event) {
        long until = event.end() + micros(Terms.TIMEOUT);
        Window fault = last(Kind.FAULT, Window.EVERY_JVM, null, event.start(), until);
        return Math.max(until, fault == null ? 0 : fault.until()) + DELIVERY_MICROS;
    }

    /** For how much of the call its JVM did not run. */
    long pausedDuring(Event event) {
        long paused = 0;
        for (Event pause : pausesByEnd
                .getOrDefault(event.jvm(), new TreeMap<>())
                .tailMap(event.start())
                .values()) {
            if (pause.start() >= event.end()) {
                break;
            }
            paused += Math.min(pause.end(), event.end()) - Math.max(pause.start(), event.start());
        }
        return paused;
    }

    List<Window> all(Kind kind, Key key) {
        return windows.stream()
                .filter(window -> window.kind() == kind && window.keys().contains(key))
                .toList();
    }

    Map<String, Long> countByName() {
        return windows.stream()
                .filter(window -> window.kind() == Kind.FAULT)
                .collect(Collectors.groupingBy(Window::fault, TreeMap::new, Collectors.counting()));
    }
}
