package io.redjay.internal.codec;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.FieldPath;
import javax.cache.CacheException;

/** Words the exception that a user gets for a key or value that cannot be stored. */
final class Refusals {
    private Refusals() {}

    /** {@code role} is "key" or "value". */
    static CacheException of(String cacheName, String role, Object refused, Throwable failure, ClassPolicy classes) {
        CodecException problem = CodecException.from(failure);
        String culprit = problem.className();
        String where = culprit == null
                ? ""
                : FieldPath.find(refused, culprit, classes)
                        .map(path -> "at " + path + ", ")
                        .orElse("");
        String message = "Cache '" + cacheName + "' cannot take a " + role + " of "
                + refused.getClass().getTypeName() + ": " + where + problem.getMessage();
        boolean explained = failure instanceof CodecException || failure instanceof StackOverflowError;
        return explained ? new CacheException(message) : new CacheException(message, failure);
    }
}
