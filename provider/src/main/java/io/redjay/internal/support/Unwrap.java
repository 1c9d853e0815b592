package io.redjay.internal.support;

/** JCache's {@code unwrap}. */
public final class Unwrap {
    private Unwrap() {}

    public static <T> T to(Class<T> type, Object wrapper) {
        if (!type.isInstance(wrapper)) {
            throw new IllegalArgumentException(wrapper.getClass().getName() + " is not a " + type.getName());
        }
        return type.cast(wrapper);
    }
}
