package io.redjay.internal.engine;

import static io.redjay.internal.store.WriteOrder.Report.EXISTENCE;
import static io.redjay.internal.store.WriteOrder.Report.NOTHING;
import static io.redjay.internal.store.WriteOrder.Report.VALUE;

import io.redjay.internal.store.WriteOrder.Report;

/** What each way of changing an entry decides. With a value it stores, and without one it removes. */
enum Operation {
    PUT(Condition.ALWAYS, NOTHING, false),
    GET_AND_CHANGE(Condition.ALWAYS, VALUE, true),
    PUT_IF_ABSENT(Condition.ABSENT, NOTHING, true),
    REPLACE(Condition.PRESENT, NOTHING, true),
    GET_AND_REPLACE(Condition.PRESENT, VALUE, true),
    CHANGE_IF_EQUAL(Condition.EQUAL, NOTHING, true),
    REMOVE(Condition.ALWAYS, EXISTENCE, false),
    REMOVE_IN_BULK(Condition.ALWAYS, NOTHING, false),
    /** Commits what an entry processor has done. */
    PROCESS(Condition.UNCHANGED, NOTHING, false),
    /** Stores a loader's value. It goes to no writer and counts as no put. */
    LOAD(Condition.UNCHANGED, NOTHING, false);

    enum Condition {
        ALWAYS,
        ABSENT,
        PRESENT,
        /** The value equals the caller's. */
        EQUAL,
        /** The entry is as the caller saw it. */
        UNCHANGED
    }

    final Condition condition;
    final Report report;
    final boolean countsAsRead;

    /** Whether the caller needs nothing of what was there, so that a deletion can stand in for the change. */
    boolean isPlain() {
        return condition == Condition.ALWAYS && report != VALUE;
    }

    Operation(Condition condition, Report report, boolean countsAsRead) {
        this.condition = condition;
        this.report = report;
        this.countsAsRead = countsAsRead;
    }
}
