package io.redjay.annotations.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The entries that one transaction may leave wrong. Until it commits, others still read the old state and may cache it
 * again, so its removals are repeated at its end. And what it has stored may be a state that a rollback undoes.
 *
 * <p>A reactive transaction has many threads. The monitor is never held while Redis is waited for.
 */
public final class Touched {
    private static final Logger LOG = LoggerFactory.getLogger(Touched.class);

    /** Beyond this, a batch job's keys are forgotten and the whole cache is emptied in their place. */
    private static final int MOST_KEYS = 100_000;

    private final Map<Cache<Object, Object>, Keys> removed = new HashMap<>();
    private final Map<Cache<Object, Object>, Keys> filled = new HashMap<>();
    private final Map<Cache<Object, Object>, Keys> put = new HashMap<>();
    private final boolean readOnly;

    public Touched(boolean readOnly) {
        this.readOnly = readOnly;
    }

    public synchronized void removed(Cache<Object, Object> cache, Object key) {
        keysOf(cache, removed).add(key, key);
    }

    public synchronized void cleared(Cache<Object, Object> cache) {
        keysOf(cache, removed).addAll();
    }

    public synchronized void filled(Cache<Object, Object> cache, Object key) {
        if (!readOnly) {
            keysOf(cache, filled).add(key, key);
        }
    }

    public synchronized void put(Cache<Object, Object> cache, Object key, Object value) {
        if (!readOnly) {
            keysOf(cache, put).add(key, value);
        }
    }

    /** Whether {@link #ended} would go to Redis. */
    public synchronized boolean needsCleaning(boolean committed) {
        return !removed.isEmpty() || !put.isEmpty() || (!committed && !filled.isEmpty());
    }

    /** Cleans up. A failure is only logged, since the database has decided. */
    public void ended(boolean committed) {
        clean(removed, Touched::drop);
        if (committed) {
            clean(put, new Cleanup()::dropChanged);
        } else {
            dropStored();
        }
    }

    /** Takes back the fills and puts so far, as a rollback must. */
    public void dropStored() {
        clean(filled, Touched::drop);
        clean(put, Touched::drop);
    }

    private static Keys keysOf(Cache<Object, Object> cache, Map<Cache<Object, Object>, Keys> all) {
        return all.computeIfAbsent(cache, absent -> new Keys());
    }

    private static void drop(Cache<Object, Object> cache, Map<Object, Object> entries) {
        Cleanup.drop(cache, entries.keySet());
    }

    private void clean(
            Map<Cache<Object, Object>, Keys> entries, BiConsumer<Cache<Object, Object>, Map<Object, Object>> cleanup) {
        take(entries).forEach((cache, keys) -> {
            try {
                if (keys.values == null) {
                    cache.clear();
                } else {
                    cleanup.accept(cache, keys.values);
                }
            } catch (CacheException e) {
                LOG.error(
                        "A transaction has ended, but cache {} could not drop the entries that it touched. They may be"
                                + " wrong until they expire; on-failure=degrade deletes them when Redis is back.",
                        cache.getName(),
                        e);
            }
        });
    }

    private synchronized Map<Cache<Object, Object>, Keys> take(Map<Cache<Object, Object>, Keys> entries) {
        Map<Cache<Object, Object>, Keys> taken = Map.copyOf(entries);
        entries.clear();
        return taken;
    }

    private static final class Keys {
        /** Null for all keys. Only a put has a value to remember; any other key stands for its own. */
        private @Nullable Map<Object, Object> values = new HashMap<>();

        void add(Object key, Object value) {
            if (values != null && values.put(key, value) == null && values.size() > MOST_KEYS) {
                addAll();
            }
        }

        void addAll() {
            values = null;
        }
    }
}
