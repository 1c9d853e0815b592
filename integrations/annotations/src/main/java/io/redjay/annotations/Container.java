package io.redjay.annotations;

import javax.cache.CacheManager;

/** What annotated methods need of their container. Nothing is asked before a method's first call. */
public interface Container {
    /** Returns the manager in which caches are looked up by name. */
    CacheManager cacheManager();

    /** Returns the key generator or resolver factory that an annotation names. */
    <T> T instanceOf(Class<T> type);

    /** Runs the action when the caller's transaction has ended in any way, and never if there is none. */
    default void afterTransaction(Runnable action) {}

    /** Runs the action if the caller is in a transaction, once that has been rolled back. */
    default void afterRollback(Runnable action) {}
}
