package io.redjay.spring;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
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
    private final Map<Cache<Object, Object>, Keys> written = new HashMap<>();

    static void removed(Cache<Object, Object> cache, Object key) {
        TransactionEnd end = current();
        if (end != null) {
            keysOf(cache, end.removed).add(key);
        }
    }

    static void cleared(Cache<Object, Object> cache) {
        TransactionEnd end = current();
        if (end != null) {
            keysOf(cache, end.removed).addAll();
        }
    }

    static void written(Cache<Object, Object> cache, Object key) {
        TransactionEnd end = TransactionSynchronizationManager.isCurrentTransactionReadOnly() ? null : current();
        if (end != null) {
            keysOf(cache, end.written).add(key);
        }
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
        TransactionSynchronizationManager.bindResource(TransactionEnd.class, this);
    }

    @Override
    public void suspend() {
        if (equals(TransactionSynchronizationManager.getResource(TransactionEnd.class))) {
            TransactionSynchronizationManager.unbindResource(TransactionEnd.class);
        }
    }

    @Override
    public void savepointRollback(Object savepoint) {
        remove(written);
    }

    /** Under JTA, the completion may be reported later and on another thread. */
    @Override
    public void beforeCompletion() {
        suspend();
    }

    @Override
    public void afterCompletion(int status) {
        suspend();
        remove(removed);
        if (status != STATUS_COMMITTED) {
            remove(written);
        }
    }

    private static void remove(Map<Cache<Object, Object>, Keys> entries) {
        entries.forEach((cache, keys) -> {
            try {
                keys.removeFrom(cache);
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
        /** Null for all. */
        private @Nullable Set<Object> keys = new HashSet<>();

        void add(Object key) {
            if (keys != null && keys.add(key) && keys.size() > MOST_KEYS) {
                addAll();
            }
        }

        void addAll() {
            keys = null;
        }

        void removeFrom(Cache<Object, Object> cache) {
            if (keys == null) {
                cache.removeAll();
            } else {
                cache.removeAll(keys);
            }
        }
    }
}
