package io.redjay.soak.history;

/** How a call ended. */
public enum Outcome {
    DONE,
    /** It said that it changed nothing: its condition did not hold, or its processor ran again. */
    REFUSED,
    /** It may or may not have been applied: it threw a {@code CacheException}, or it is a load. */
    UNKNOWN,
    /** It threw something that no fault explains. */
    CRASHED;

    public boolean isKnown() {
        return this == DONE || this == REFUSED;
    }
}
