package io.redjay.annotations.internal;

import java.util.function.Consumer;
import javax.cache.CacheManager;

/** What annotated methods need of their container. Nothing is asked before a method's first call. */
public interface Container {
    /** Returns the manager in which caches are looked up by name. */
    CacheManager cacheManager();

    /** Returns the key generator or resolver factory that an annotation names. */
    <T> T instanceOf(Class<T> type);

    /**
     * Tells the caller's transaction, if there is one, what to clean up at its end. If it can only roll back, the
     * cleaning may happen at once.
     */
    void note(Consumer<Touched> touch);
}
