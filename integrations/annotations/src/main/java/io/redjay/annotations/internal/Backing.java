package io.redjay.annotations.internal;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import javax.cache.Cache;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;

/** Whether a cache's reads and writes go through to the application's records. */
record Backing(boolean readsThrough, boolean writesThrough) {
    /** Neither changes in a cache's life, and to ask a cache copies its whole configuration. */
    private static final Map<Cache<Object, Object>, Backing> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    static Backing of(Cache<Object, Object> cache) {
        return KNOWN.computeIfAbsent(cache, Backing::ask);
    }

    @SuppressWarnings("unchecked") // a class literal has no type arguments
    private static Backing ask(Cache<Object, Object> cache) {
        Configuration<Object, Object> configuration = cache.getConfiguration(Configuration.class);
        return configuration instanceof CompleteConfiguration<Object, Object> complete
                ? new Backing(complete.isReadThrough(), complete.isWriteThrough())
                : new Backing(false, false);
    }
}
