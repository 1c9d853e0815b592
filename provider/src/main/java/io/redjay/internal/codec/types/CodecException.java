package io.redjay.internal.codec.types;

import java.io.InvalidClassException;
import org.jspecify.annotations.Nullable;

/** Says why something cannot be written or read. Callers see it as a {@code CacheException} or as a miss. */
public final class CodecException extends RuntimeException {
    private final @Nullable String className;

    /** A problem that no one class is to blame for. */
    public CodecException(String message) {
        super(message, null, false, false);
        this.className = null;
    }

    /** A problem with one class; {@code predicate} completes a sentence that starts with its name. */
    public CodecException(String className, String predicate) {
        super(className + " " + predicate, null, false, false);
        this.className = className;
    }

    public CodecException(Class<?> type, String predicate) {
        this(type.getName(), predicate);
    }

    /** Returns the name of the class to blame, if there is one. */
    public @Nullable String className() {
        return className;
    }

    /** The bytes are not what any writer of this format produces. */
    public static CodecException corrupt() {
        return new CodecException("the bytes are corrupt, or were not written by Redjay");
    }

    /** The class is not the one that the bytes were written from. */
    public static CodecException changed(Class<?> type) {
        return new CodecException(type, "has other fields here than where it was stored");
    }

    /** The graph passes {@link Limits#MAX_DEPTH}, or the stack of the calling thread. */
    public static CodecException tooDeep() {
        return new CodecException("its objects are nested too deeply (the limit is " + Limits.MAX_DEPTH
                + " levels); keep long chains in a list");
    }

    /** Returns the first exception of this type among the causes, or else a new one that quotes the root cause. */
    public static CodecException from(Throwable failure) {
        Throwable cause = failure;
        for (int i = 0; i < 10 && !(cause instanceof CodecException) && cause.getCause() != null; i++) {
            cause = cause.getCause();
        }
        if (cause instanceof CodecException known) {
            return known;
        }
        if (cause instanceof InvalidClassException invalid && invalid.classname != null) {
            return new CodecException(
                    invalid.classname, "does not match what was stored (" + invalid.getMessage() + ")");
        }
        return cause instanceof StackOverflowError ? tooDeep() : new CodecException(cause.toString());
    }
}
