package io.redjay.internal.store;

import io.redjay.internal.redis.Command;

/** The last part of each entry's TTL in Redis, during which it counts as expired and only waits for a loader to fail. */
public record Grace(long millis) {
    public static final Grace NONE = new Grace(0);

    public boolean isNone() {
        return millis == 0;
    }

    /** As the scripts take it. */
    byte[] word() {
        return isNone() ? EntryRequest.EMPTY : Command.word(millis);
    }
}
