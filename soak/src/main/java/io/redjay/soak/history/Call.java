package io.redjay.soak.history;

/** What an {@link Event} records. */
public enum Call {
    GET,
    GET_ALL,
    CONTAINS_KEY,
    /** An entry processor that changes nothing. */
    PEEK,
    PUT,
    PUT_ALL,
    REMOVE,
    REMOVE_ALL,
    GET_AND_PUT,
    GET_AND_REMOVE,
    GET_AND_REPLACE,
    PUT_IF_ABSENT,
    REPLACE,
    REPLACE_IF_EQUAL,
    REMOVE_IF_EQUAL,
    /** One run of an entry processor that replaces the value. */
    INVOKE,
    /** From the start of a read until its loader is called. Whether the value was stored is unknown. */
    LOAD,
    FENCE,
    /** A listener was told of a value. */
    HEARD,
    /** A time in which the JVM did not run. */
    PAUSE;

    /** Whether a near copy may answer it. */
    public boolean isRead() {
        return this == GET || this == GET_ALL || this == CONTAINS_KEY || this == PEEK;
    }

    /** Whether trouble with another of the call's keys can fail this one. */
    public boolean isBulk() {
        return this == GET_ALL || this == PUT_ALL || this == REMOVE_ALL;
    }

    public boolean compares() {
        return this == REPLACE_IF_EQUAL || this == REMOVE_IF_EQUAL;
    }
}
