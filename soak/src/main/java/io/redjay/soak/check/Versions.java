package io.redjay.soak.check;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Outcome;
import io.redjay.soak.history.Terms;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of one key, and what the history proves about their order.
 *
 * <p>One rule does most of the work: if v was applied by time t, and another version w was the entry's state at some time
 * after t, then w came after v. A write with an unknown outcome may have been applied, but proves nothing unless its value
 * was seen.
 */
final class Versions {
    /** Redis may use one reading of its clock for several commands, and a busy machine can stop it between them. */
    private static final long TTL_SLACK_MICROS = 25_000;

    private final Key key;
    private final Faults faults;
    private final Fences fences;
    private final boolean excusing;
    private final List<Version> all = new ArrayList<>();
    private final Map<Long, Version> byValue = new HashMap<>();
    private final IdentityHashMap<Event, Version> byWriter = new IdentityHashMap<>();
    private final Map<Long, Event> refused = new HashMap<>();

    /** @param excusing whether to allow for the two limits that Redis sets */
    Versions(Key key, List<Event> events, Faults faults, Fences fences, boolean excusing) {
        this.key = key;
        this.faults = faults;
        this.fences = fences;
        this.excusing = excusing;
        all.add(new Version("the empty cache", -1, -1, true));
        faults.all(Kind.WIPE, key).forEach(wipe -> all.add(wipe(wipe, true)));
        faults.all(Kind.POSSIBLE_WIPE, key).forEach(wipe -> all.add(wipe(wipe, false)));
        events.forEach(this::addWrite);
        events.stream().filter(event -> event.outcome().isKnown()).forEach(this::noteApplied);
        events.forEach(this::noteHeld);
        if (excusing) {
            all.stream().filter(version -> version.writer != null).forEach(this::noteLoss);
        }
        if (key.area() == Area.EXPIRING) {
            addExpiries();
        }
    }

    Stream<Version> stream() {
        return all.stream();
    }

    @Nullable
    Version ofValue(long value) {
        return byValue.get(value);
    }

    @Nullable
    Version writtenBy(Event event) {
        return byWriter.get(event);
    }

    /** The call that offered this value and then said that it had not stored it. */
    @Nullable
    Event refuserOf(long value) {
        return refused.get(value);
    }

    /** Whether the entry really was as {@code saw} says. */
    boolean observes(Event event) {
        if (event.saw() == Event.NOTHING || event.call() == Call.HEARD || isStandIn(event)) {
            return false;
        }
        if (event.outcome().isKnown()) {
            return event.outcome() == Outcome.DONE || !event.call().compares();
        }
        Version written = writtenBy(event);
        return written != null && written.applied;
    }

    /** Whether a read answered without Redis, as it may in an outage: with a miss, or with what its JVM has loaded. */
    boolean isStandIn(Event event) {
        if (!event.call().isRead()) {
            return false;
        }
        Version seen = ofValue(event.saw());
        Event load = seen == null ? null : seen.writer;
        boolean loaded = load != null && load.call() == Call.LOAD && load.jvm() == event.jvm();
        return (event.saw() == Event.ABSENT || loaded) && faults.inOutage(event, key);
    }

    /** Whether the JVM was told that it had written this version, and so may never again see an older one. */
    boolean binds(int jvm, Version version) {
        Event write = version.writer;
        if (write == null || write.jvm() != jvm || write.outcome() != Outcome.DONE) {
            return false;
        }
        // Once the outage is over, a degraded write or its deletion has been applied, and no later failover can lose
        // it.
        Window outage =
                key.area() == Area.DEGRADING ? faults.last(Kind.OUTAGE, jvm, key, write.start(), write.end()) : null;
        return !version.mayBeLost || (outage != null && !faults.any(Kind.LOSS, key, write.start(), outage.until()));
    }

    /** Whether a primary that had been replaced may have answered. */
    boolean mayBeDeposed(Event event) {
        return excusing && faults.any(Kind.DEPOSED, key, fences.horizonOf(event), endOf(event));
    }

    /** The failover whose lost writes the call may have seen, if there is one. */
    @Nullable
    Window lossAround(Event event) {
        return excusing ? faults.last(Kind.LOSS, Window.EVERY_JVM, key, fences.horizonOf(event), endOf(event)) : null;
    }

    /** A call with an unknown outcome may be applied after it has returned. */
    long endOf(Event event) {
        Version written = writtenBy(event);
        return written == null || event.outcome().isKnown() ? event.end() : Math.max(event.end(), written.by);
    }

    private static Version wipe(Window window, boolean certain) {
        return new Version(window.fault() + " at " + window.from(), window.from(), window.until(), certain);
    }

    private void addWrite(Event event) {
        if (event.wrote() == Event.NOTHING) {
            return;
        }
        if (event.outcome() == Outcome.REFUSED) {
            refused.put(event.wrote(), event);
            return;
        }
        boolean done = event.outcome() == Outcome.DONE;
        if (done && key.area() == Area.DEGRADING && faults.inOutage(event, key)) {
            // It returns all the same if Redis does not take it, and a later deletion then stands in for it.
            all.add(new Version("a deletion in place of " + event, event.start(), faults.settledBy(event), false));
            done = false;
        }
        Version version = new Version(event, done ? event.end() : faults.settledBy(event), done);
        all.add(version);
        byWriter.put(event, version);
        if (version.isValue) {
            byValue.put(event.wrote(), version);
        }
    }

    /** A value that was seen was applied, and so was the value that its write depended on. */
    private void noteApplied(Event event) {
        Version seen = observes(event) ? ofValue(event.saw()) : null;
        while (seen != null && seen.from <= event.end() && (!seen.applied || seen.by > event.end())) {
            seen.by = seen.applied ? event.end() : Math.min(seen.by, event.end());
            seen.applied = true;
            seen = ofValue(Objects.requireNonNull(seen.writer).saw());
        }
    }

    private void noteHeld(Event event) {
        Version seen = observes(event) ? ofValue(event.saw()) : null;
        if (seen != null && !mayBeDeposed(event)) {
            seen.seenAt = Math.max(seen.seenAt, fences.horizonOf(event));
            if (!event.call().isRead()) {
                seen.heldAt = Math.max(seen.heldAt, event.start());
            }
        }
    }

    /** A value that is seen once the old primary is gone was not lost with it. */
    private void noteLoss(Version version) {
        Window loss = faults.last(Kind.LOSS, Window.EVERY_JVM, key, version.from, version.by);
        version.mayBeLost = loss != null && version.seenAt <= loss.until();
    }

    /** Each value may expire, unless it is known to have been replaced before its time. */
    private void addExpiries() {
        long ttl = Terms.micros(Terms.TTL);
        Timeline evidence = new Timeline(stream().filter(Version::isEvidence), v -> v.by, v -> v.heldAt);
        for (Version value : List.copyOf(byValue.values())) {
            long earliest = value.from + ttl - TTL_SLACK_MICROS;
            Version next = evidence.firstAbove(value.placedBy(), value);
            if (value.mayBeLost || next == null || next.by >= earliest) {
                all.add(new Version("the expiry of " + value, earliest, latestExpiryOf(value), false));
            }
        }
    }

    /** {@code MIGRATE} sends what is left of a TTL, so the time on the way is added to it. */
    long latestExpiryOf(Version value) {
        long expiry = value.by + Terms.micros(Terms.TTL) + TTL_SLACK_MICROS;
        return faults.any(Kind.MOVE, key, value.from, expiry) ? expiry + Terms.micros(Terms.TIMEOUT) / 10 : expiry;
    }
}
