package io.redjay.internal.redis;

import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** Redis could not be reached in time, or takes no writes for now. Any other refusal is a plain CacheException. */
public final class UnavailableException extends CacheException {
    private static final long serialVersionUID = 1L;

    public UnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
