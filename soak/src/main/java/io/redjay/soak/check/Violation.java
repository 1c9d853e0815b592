package io.redjay.soak.check;

import io.redjay.soak.history.Event;

/** A call that broke a promise, and the evidence. */
public record Violation(Promise promise, Event event, String evidence) {

    @Override
    public String toString() {
        return "Broken: " + promise.words + "\n    " + event + "\n  " + evidence;
    }
}
