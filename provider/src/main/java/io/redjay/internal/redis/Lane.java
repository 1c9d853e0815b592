package io.redjay.internal.redis;

/** Which of a server's connections carries a request. Each is opened when it is first needed. */
public enum Lane {
    /** Small commands and invalidations, in the server's order. Redis tracks every key that is read here. */
    TRACKED,
    /** Small commands whose results are not kept nearby. */
    PLAIN,
    /** Large values and scans, so that they hold up no small read or heartbeat. */
    BULK,
    /** Subscriptions. */
    EVENTS
}
