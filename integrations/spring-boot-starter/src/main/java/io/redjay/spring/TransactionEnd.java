package io.redjay.spring;

import io.redjay.annotations.internal.Cleanup;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Keeps a transaction from leaving wrong entries behind. Until it commits, others still read the old state and may cache
 * it again, so its removals are repeated at its end. And what it has stored may be a state that a rollback undoes.
 */
final class TransactionEnd implements TransactionSynchronization {
    private static final Logger LOG = LoggerFactory.getLogger(TransactionEnd.class);

    /** Beyond this, a batch job's keys are forgotten and the whole cache is emptied in their place. */
    private static final int MOST_KEYS = 100_000;

    private final Map<Cache<Object, Object>, Keys> removed = new HashMap<>();
    private final Map<Cache<Object, Object>, Keys> filled = new HashMap<>();
    private final Map<Cache<Object, Object>, Keys> put = new HashMap<>();
    private boolean completing;

    static void removed(Cache<Object, Object> cache, Object key) {
        TransactionEnd end = current();
        if (end != null) {
            keysOf(cache, end.removed).add(key, key);
        }
    }

    static void cleared(Cache<Object, Object> cache) {
        TransactionEnd end = current();
        if (end != null) {
            keysOf(cache, end.removed).addAll();
        }
    }

    static void filled(Cache<Object, Object> cache, Object key) {
        TransactionEnd end = writing();
        if (end != null) {
            keysOf(cache, end.filled).add(key, key);
        }
    }

    static void put(Cache<Object, Object> cache, Object key, Object value) {
        TransactionEnd end = writing();
        if (end != null) {
            keysOf(cache, end.put).add(key, value);
        }
    }

    private static @Nullable TransactionEnd writing() {
        return TransactionSynchronizationManager.isCurrentTransactionReadOnly() ? null : current();
    }

    private static Keys keysOf(Cache<Object, Object> cache, Map<Cache<Object, Object>, Keys> all) {
        return all.computeIfAbsent(cache, absent -> new Keys());
    }

    private static @Nullable TransactionEnd current() {
        if (!TransactionSynchronizationManager.isSynchronizationActive()
                || !TransactionSynchronizationManager.isActualTransactionActive()) {
            return null;
        }
        if (TransactionSynchronizationManager.getResource(TransactionEnd.class) instanceof TransactionEnd known) {
            return known;
        }
        TransactionEnd end = new TransactionEnd();
        TransactionSynchronizationManager.registerSynchronization(end);
        end.resume();
        return end;
    }

    /** Before the application's listeners, which may tell others to read. */
    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public void resume() {
        if (!completing) {
            TransactionSynchronizationManager.bindResource(TransactionEnd.class, this);
        }
    }

    @Override
    public void suspend() {
        if (equals(TransactionSynchronizationManager.getResource(TransactionEnd.class))) {
            TransactionSynchronizationManager.unbindResource(TransactionEnd.class);
        }
    }

    @Override
    public void savepointRollback(Object savepoint) {
        dropStored();
    }

    /** Under JTA, the completion may be reported later and on another thread. */
    @Override
    public void beforeCompletion() {
        completing = true;
        suspend();
    }

    @Override
    public void afterCompletion(int status) {
        suspend();
        clean(removed, TransactionEnd::drop);
        if (status == STATUS_COMMITTED) {
            clean(put, Cleanup::dropChanged);
        } else {
            dropStored();
        }
    }

    private void dropStored() {
        clean(filled, TransactionEnd::drop);
        clean(put, TransactionEnd::drop);
    }

    private static void drop(Cache<Object, Object> cache, Map<Object, Object> entries) {
        Cleanup.drop(cache, entries.keySet());
    }

    private static void clean(
            Map<Cache<Object, Object>, Keys> entries, BiConsumer<Cache<Object, Object>, Map<Object, Object>> cleanup) {
        entries.forEach((cache, keys) -> {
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
        entries.clear();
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
