package io.redjay.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * A key or value in the form that the near cache keeps.
 *
 * @param value the object itself if {@code copier} is null, else a private form that only the copier may read
 * @param copier null if the object is deeply immutable, and so can be shared
 * @param heapBytes an estimate of the heap that {@code value} keeps alive
 */
public record Retained(Object value, @Nullable Copier copier, long heapBytes) {
    /** An instance through which the caller cannot change what others see. */
    public Object instance() {
        return copier == null ? value : copier.copy(value);
    }
}
