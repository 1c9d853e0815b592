package io.redjay.annotations;

import java.util.Arrays;
import javax.cache.annotation.GeneratedCacheKey;
import org.jspecify.annotations.Nullable;

/**
 * The default key of an annotated method in CDI and Guice. As JSR-107 requires, it holds the key parameters and nothing
 * of the method, so methods that share a cache and those arguments share an entry.
 */
public final class MethodKey implements GeneratedCacheKey {
    private static final long serialVersionUID = 1L;

    private final @Nullable Object[] arguments;

    private MethodKey(@Nullable Object[] arguments) {
        this.arguments = arguments;
    }

    /** Returns the key of a call with these key parameters, for code that reaches into a method's cache. */
    public static MethodKey of(@Nullable Object... arguments) {
        return new MethodKey(arguments.clone());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MethodKey key && Arrays.deepEquals(arguments, key.arguments);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(arguments);
    }

    @Override
    public String toString() {
        return "MethodKey" + Arrays.deepToString(arguments);
    }
}
