package io.redjay.internal.store;

import java.nio.ByteBuffer;

/** Lets a caller know its own event when it comes back. */
public record Origin(long cache, long ticket) {
    public static final Origin NOBODY = new Origin(0, 0);

    byte[] bytes() {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(cache)
                .putLong(ticket)
                .array();
    }
}
