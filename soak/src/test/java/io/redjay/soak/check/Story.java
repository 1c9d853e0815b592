package io.redjay.soak.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.History;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Outcome;
import io.redjay.soak.history.Window;
import io.redjay.soak.history.Window.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A made-up history of one key. Times are in milliseconds, and a call takes one unless it says otherwise. */
final class Story {
    private final List<Event> events = new ArrayList<>();
    private final List<Window> windows = new ArrayList<>();
    private final Key key;

    Story(Area area) {
        this.key = Key.in(area).get(0);
    }

    Story() {
        this(Area.MIXED);
    }

    Story add(int jvm, Call call, long start, long end, Outcome outcome, long saw, long wrote) {
        Key of = call == Call.FENCE || call == Call.PAUSE ? null : key;
        events.add(new Event(jvm, call, of, start * 1_000, end * 1_000, outcome, saw, wrote, ""));
        return this;
    }

    Story done(int jvm, Call call, long at, long saw, long wrote) {
        return add(jvm, call, at, at + 1, Outcome.DONE, saw, wrote);
    }

    Story put(int jvm, long at, long value) {
        return done(jvm, Call.PUT, at, Event.NOTHING, value);
    }

    Story remove(int jvm, long at) {
        return done(jvm, Call.REMOVE_ALL, at, Event.NOTHING, Event.ABSENT);
    }

    Story get(int jvm, long at, long saw) {
        return done(jvm, Call.GET, at, saw, Event.NOTHING);
    }

    Story invoke(int jvm, long at, long saw, long wrote) {
        return done(jvm, Call.INVOKE, at, saw, wrote);
    }

    Story load(int jvm, long at, long value) {
        return add(jvm, Call.LOAD, at, at + 1, Outcome.UNKNOWN, Event.ABSENT, value);
    }

    Story fence(int jvm, long at) {
        return done(jvm, Call.FENCE, at, Event.NOTHING, Event.NOTHING);
    }

    Story heard(long at, long value) {
        return done(0, Call.HEARD, at, value, Event.NOTHING);
    }

    /** A call that threw, in an outage of its JVM that the fault outlasts by a second. */
    Story failed(int jvm, Call call, long at, long saw, long wrote) {
        return window(Kind.OUTAGE, at, at + 1, jvm, key)
                .window(Kind.FAULT, at, at + 1_000)
                .add(jvm, call, at, at + 1, Outcome.UNKNOWN, saw, wrote);
    }

    Story window(Kind kind, long from, long until) {
        return window(kind, from, until, Window.EVERY_JVM, key);
    }

    Story window(Kind kind, long from, long until, int jvm, Key hit) {
        windows.add(new Window(kind, from * 1_000, until * 1_000, jvm, Set.of(hit), "made-up"));
        return this;
    }

    Key key() {
        return key;
    }

    Report check() {
        return Checker.check(new History(events, windows));
    }

    void isLawful() {
        isExcused(0);
    }

    void isExcused(int operations) {
        Report report = check();
        assertThat(report.violations()).isEmpty();
        assertThat(report.excused()).isEqualTo(operations);
    }

    void breaks(Promise promise) {
        assertThat(check().violations()).extracting(Violation::promise).containsOnly(promise);
    }
}
