package io.redjay.annotations.internal;

import javax.cache.CacheManager;

/** What annotated methods need of their container. Nothing is asked before a method's first call. */
public interface Container {
    /** Returns the manager in which caches are looked up by name. */
    CacheManager cacheManager();

    /** Returns the key generator or resolver factory that an annotation names. */
    <T> T instanceOf(Class<T> type);

    /**
     * Runs one of the actions when the caller's transaction has ended, and neither if there is none. If the transaction
     * can only roll back, {@code rolledBack} may run at once.
     */
    default void afterTransaction(Runnable committed, Runnable rolledBack) {}
}
