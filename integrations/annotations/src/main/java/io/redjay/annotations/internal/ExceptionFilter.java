package io.redjay.annotations.internal;

import java.util.List;

/**
 * Decides whether an exception sets off an annotation's operation.
 *
 * @param whenUnlisted the answer if both lists are empty
 */
record ExceptionFilter(
        List<Class<? extends Throwable>> included, List<Class<? extends Throwable>> excluded, boolean whenUnlisted) {
    static ExceptionFilter of(
            Class<? extends Throwable>[] included, Class<? extends Throwable>[] excluded, boolean whenUnlisted) {
        return new ExceptionFilter(List.of(included), List.of(excluded), whenUnlisted);
    }

    /** Runs the operation if the exception passes. Its failure must not hide the method's own. */
    void ifPasses(Throwable thrown, Runnable operation) {
        try {
            if (passes(thrown)) {
                operation.run();
            }
        } catch (RuntimeException e) {
            thrown.addSuppressed(e);
        }
    }

    private boolean passes(Throwable thrown) {
        if (included.isEmpty() && excluded.isEmpty()) {
            return whenUnlisted;
        }
        return (included.isEmpty() || included.stream().anyMatch(type -> type.isInstance(thrown)))
                && excluded.stream().noneMatch(type -> type.isInstance(thrown));
    }
}
