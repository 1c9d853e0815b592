package io.redjay.internal.codec;

/** Makes a caller's own instance from the private form that a {@link Retained} holds. Thread-safe. */
public interface Copier {
    /** Returns an object that shares no mutable state with {@code retained} or with any earlier copy. */
    Object copy(Object retained);
}
