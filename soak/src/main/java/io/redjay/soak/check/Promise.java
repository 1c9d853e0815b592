package io.redjay.soak.check;

/** What is checked, and how often a minute's run must at least put it to the test. */
public enum Promise {
    OWN_WRITES("you read your own writes", 500),
    STALENESS("staleness is bounded", 5_000),
    FENCE("a fence catches up", 2_000),
    ATOMICITY("changes are atomic", 1_000),
    LOADS("a key is loaded once", 30),
    VALUES("never a wrong value", 5_000),
    EXPIRY("nothing outlives its TTL", 100),
    OUTAGES("calls fail only in an outage", 10_000),
    PLANNED_CHANGES("planned changes fail no call", 500),
    TIME("no step outlasts the time-out", 5_000),
    LISTENERS("events come once, in order", 300);

    final String words;
    final int leastPerMinute;

    Promise(String words, int leastPerMinute) {
        this.words = words;
        this.leastPerMinute = leastPerMinute;
    }
}
