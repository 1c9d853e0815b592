package io.redjay.internal.redis;

/** Hears what one connection's server says unasked, in the server's order. No method may block. */
public interface PushListener {
    PushListener DEAF = new PushListener() {};

    default void invalidated(byte[] key) {}

    default void flushed() {}

    default void published(byte[] channel, byte[] message) {}

    /** Whether pushes may lie unread for a millisecond, so that one wake-up serves many. */
    default boolean isPatient() {
        return false;
    }

    /** The connection is closed, so later pushes are lost. May come from any thread. */
    default void closed() {}
}
