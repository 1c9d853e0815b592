package io.redjay.annotations.internal;

import java.util.function.Consumer;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** The explicit writes of annotated methods, each noted for the end of the caller's transaction. */
record Writes(Container container) {
    void put(Cache<Object, Object> cache, Object key, @Nullable Object value) {
        if (value != null) {
            write(() -> cache.put(key, value), touched -> touched.put(cache, key, value));
        } else {
            write(
                    () -> Eviction.putNull(cache, key, () -> Eviction.evict(cache, key)),
                    touched -> touched.removed(cache, key));
        }
    }

    void remove(Cache<Object, Object> cache, Object key) {
        write(() -> Eviction.evict(cache, key), touched -> touched.removed(cache, key));
    }

    void removeAll(Cache<Object, Object> cache) {
        write(cache::removeAll, touched -> touched.cleared(cache));
    }

    private void write(Runnable write, Consumer<Touched> touch) {
        try {
            write.run();
        } finally {
            // Only now, since a transaction that is marked for rollback takes the write back at once.
            container.note(touch);
        }
    }
}
