package io.redjay.soak.check;

import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.History;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The verdict on a history. */
public final class Report {
    private static final int SHOWN_PER_PROMISE = 4;

    /** Beyond this share of the operations, the excuses would be doing the checker's work. */
    private static final double MOST_EXCUSED = 0.05;

    private static final double MOST_IN_OUTAGES = 1 / 3.0;

    private final long operations;
    private final long excused;
    private final double minutes;
    private final Map<String, Long> faults;
    private final Set<Kind> windows;
    private final Findings findings;

    Report(History history, Map<String, Long> faults, Findings findings, Findings unexcused) {
        this.faults = faults;
        this.windows = history.windows().stream().map(Window::kind).collect(Collectors.toSet());
        this.findings = findings;
        this.operations = history.events().stream()
                .filter(event -> event.call() != Call.PAUSE && event.call() != Call.HEARD)
                .count();
        this.minutes = history.events().stream().mapToLong(Event::end).max().orElse(0) / 60e6;
        findings.violations.sort(
                Comparator.comparingLong(violation -> violation.event().end()));
        Set<Event> suspects =
                unexcused.violations.stream().map(Violation::event).collect(Collectors.toCollection(HashSet::new));
        findings.violations.forEach(violation -> suspects.remove(violation.event()));
        this.excused = suspects.size();
    }

    /** The earliest first. */
    public List<Violation> violations() {
        return List.copyOf(findings.violations);
    }

    /** How many operations would have broken a promise, but for the two limits that Redis sets. */
    public long excused() {
        return excused;
    }

    /** The reasons why a run without violations proves too little. */
    public List<String> shortfalls() {
        List<String> shortfalls = new ArrayList<>();
        for (Promise promise : Promise.values()) {
            long least = Math.round(promise.leastPerMinute * Math.max(1, minutes));
            if (checked(promise) < least && isAtStake(promise)) {
                shortfalls.add("\"" + promise.words + "\" was checked " + checked(promise) + " times, not " + least);
            }
        }
        if (findings.staleReads == 0) {
            shortfalls.add("no read saw a replaced value, so the near cache may have been off");
        }
        if (findings.errorsInOutages == 0 && windows.contains(Kind.OUTAGE)) {
            shortfalls.add("no call failed, so the faults may have missed the clients");
        }
        if (excused > operations * MOST_EXCUSED) {
            shortfalls.add(excused + " of " + operations + " operations needed an excuse");
        }
        if (findings.missesInOutages + findings.errorsInOutages > operations * MOST_IN_OUTAGES) {
            shortfalls.add("over a third of the operations missed or failed in outages");
        }
        return shortfalls;
    }

    public boolean passed() {
        return findings.violations.isEmpty() && shortfalls().isEmpty();
    }

    /** A run may be limited to some faults. */
    private boolean isAtStake(Promise promise) {
        return switch (promise) {
            case PLANNED_CHANGES -> windows.contains(Kind.PLANNED);
            case OUTAGES -> windows.contains(Kind.OUTAGE);
            default -> true;
        };
    }

    private long checked(Promise promise) {
        return findings.checked.getOrDefault(promise, 0L);
    }

    private List<Violation> violationsOf(Promise promise) {
        return findings.violations.stream()
                .filter(violation -> violation.promise() == promise)
                .toList();
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        for (Promise promise : Promise.values()) {
            violationsOf(promise).stream().limit(SHOWN_PER_PROMISE).forEach(violation -> lines.add(violation + "\n"));
        }
        lines.add(format("%-32s %10s %8s", "Promise", "checked", "broken"));
        for (Promise promise : Promise.values()) {
            lines.add(format(
                    "%-32s %,10d %,8d",
                    promise.words, checked(promise), violationsOf(promise).size()));
        }
        lines.add("");
        lines.add(format("%,d operations in %.1f minutes, under these faults: %s", operations, minutes, faults));
        lines.add(format("%,d excused by a write lost in a failover, or by a deposed primary", excused));
        lines.add(format("%,d misses and %,d errors in outages", findings.missesInOutages, findings.errorsInOutages));
        lines.add(format(
                "%,d reads of a replaced value within the bound, the oldest by %d ms",
                findings.staleReads, findings.stalestMicros / 1_000));
        lines.add(format("The longest single step took %,d ms", findings.longestStepMicros / 1_000));
        shortfalls().forEach(shortfall -> lines.add("Too little was checked: " + shortfall));
        lines.add(passed() ? "PASSED" : "FAILED");
        return String.join("\n", lines);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
    private static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
