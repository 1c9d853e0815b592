package io.redjay.internal.engine;

import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Threads;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.cache.CacheException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes entries that may disagree with the store of record, and keeps trying while Redis does not answer. */
final class Doubts {
    private static final Logger LOG = LoggerFactory.getLogger(Doubts.class);
    private static final Duration PAUSE = Duration.ofMillis(250);
    /** A writer runs only under a lock from Redis, so an outage adds no more than were in flight when it began. */
    private static final int MOST_KEYS = 100_000;

    private final Tiers tiers;
    private final KeyLocks locks;
    private final Threads threads;
    private final Set<RedisKey> undeleted = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean retrying = new AtomicBoolean();

    Doubts(Tiers tiers, KeyLocks locks, Threads threads) {
        this.tiers = tiers;
        this.locks = locks;
        this.threads = threads;
    }

    /** Throws if the entries may still be there. It then keeps trying in the background. */
    void delete(List<RedisKey> ids) {
        try {
            deleteUnderLock(ids);
            // An outer caller on this thread takes these locks for its own, so they were not waited for.
            deleteLater(
                    ids.stream().filter(id -> locks.tokenHeldFor(id) != null).toList());
        } catch (CacheException e) {
            deleteLater(ids);
            throw e;
        }
    }

    private void deleteLater(List<RedisKey> ids) {
        if (ids.isEmpty()) {
            return;
        }
        if (undeleted.size() < MOST_KEYS) {
            undeleted.addAll(ids);
        } else {
            LOG.error("Entries such as {} may be older than the store of record, and cannot be deleted", ids.get(0));
        }
        retryLater();
    }

    /** The lock's present holder may have written the store of record before us, and must not store after us. */
    private void deleteUnderLock(Collection<RedisKey> ids) {
        for (List<RedisKey> rest = List.copyOf(ids); !rest.isEmpty(); ) {
            try (KeyLocks.Held held = locks.acquireSome(rest)) {
                tiers.drop(rest.stream().filter(held::covers).toList());
                rest = rest.stream().filter(id -> !held.covers(id)).toList();
            }
        }
    }

    private void retryLater() {
        if (retrying.compareAndSet(false, true)) {
            threads.after(PAUSE, () -> threads.execute(this::retry));
        }
    }

    private void retry() {
        try {
            Chunks.each(List.copyOf(undeleted), (List<RedisKey> chunk) -> {
                chunk.forEach(undeleted::remove);
                delete(chunk);
            });
        } catch (CacheException e) {
            LOG.debug("Entries that may be older than the store of record could not be deleted yet", e);
        } finally {
            retrying.set(false);
            if (!undeleted.isEmpty()) {
                retryLater();
            }
        }
    }
}
