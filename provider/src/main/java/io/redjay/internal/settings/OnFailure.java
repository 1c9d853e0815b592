package io.redjay.internal.settings;

/** What calls do while Redis cannot be reached. */
public enum OnFailure {
    /** Reads report a miss, and explicit writes throw. */
    MISS,
    /** Reads and writes throw {@link javax.cache.CacheException}. */
    THROW,
    /** Reads report a miss, and plain puts and removals do not throw either. */
    DEGRADE
}
