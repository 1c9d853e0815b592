package io.redjay.internal.support;

/** Passes on what a user's code threw. */
public final class Failures {
    private Failures() {}

    /** Throws {@code failure} as it is, even if it is checked. The result only lets a caller write {@code throw}. */
    public static RuntimeException rethrow(Throwable failure) {
        return Failures.<RuntimeException>unchecked(failure);
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> RuntimeException unchecked(Throwable failure) throws T {
        throw (T) failure;
    }
}
