package io.redjay.internal.settings;

/** What a read does while Redis cannot be reached. Explicit writes throw either way. */
public enum OnFailure {
    /** Reports a miss. */
    MISS,
    /** Throws {@link javax.cache.CacheException}. */
    THROW
}
