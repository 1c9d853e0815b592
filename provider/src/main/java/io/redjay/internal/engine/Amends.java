package io.redjay.internal.engine;

import io.redjay.internal.redis.Node;
import io.redjay.internal.redis.Router;
import io.redjay.internal.store.KeyScan;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the entries that a write has left in doubt: at once, or else as soon as each one's primary is back. */
final class Amends {
    private static final Logger LOG = LoggerFactory.getLogger(Amends.class);
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Doubts doubts;
    private final Router router;
    private final Keyspace keyspace;
    private final Tiers tiers;
    private final @Nullable KeyLocks writersLocks;

    /** @param writersLocks null unless the cache writes through */
    Amends(Doubts doubts, Router router, Keyspace keyspace, Tiers tiers, @Nullable KeyLocks writersLocks) {
        this.doubts = doubts;
        this.router = router;
        this.keyspace = keyspace;
        this.tiers = tiers;
        this.writersLocks = writersLocks;
    }

    /** Throws if the entries may still be there, having left them to {@link #deleteLater}. */
    void delete(List<RedisKey> ids) {
        try {
            deleteNow(ids);
        } catch (CacheException e) {
            deleteLater(ids);
            throw e;
        }
        // An outer caller on this thread takes these locks for its own, so they were not waited for.
        deleteLater(ids.stream()
                .filter(id -> writersLocks != null && writersLocks.tokenHeldFor(id) != null)
                .toList());
    }

    /** From now until they are deleted, this manager does not serve these entries. */
    void deleteLater(List<RedisKey> ids) {
        // In this order: a fill that missed the doubt began before it, and is voided.
        ids.forEach(doubts::add);
        tiers.forget(ids);
        attend();
    }

    /** The same for every entry. Those that can be reached are deleted before this returns. */
    void deleteAll() {
        doubts.addAll();
        tiers.forgetAll();
        if (doubts.attend()) {
            work();
        }
    }

    private void attend() {
        if (doubts.attend()) {
            router.threads().after(PAUSE, () -> router.threads().execute(this::work));
        }
    }

    private void work() {
        try {
            attempt(this::deleteSlots);
            attempt(this::deleteKeys);
        } finally {
            doubts.leave();
            attend();
        }
    }

    private void deleteKeys() {
        long stamp = doubts.stamp();
        List<RedisKey> reachable =
                doubts.keys().stream().filter(id -> router.isUp(id.slot())).toList();
        Chunks.each(
                reachable,
                (List<RedisKey> chunk) -> attempt(() -> {
                    deleteNow(chunk);
                    doubts.settle(chunk, stamp);
                }));
    }

    private void deleteSlots() {
        long stamp = doubts.stamp();
        BitSet slots = doubts.doubtedSlots();
        for (Node primary : slots.isEmpty() ? List.<Node>of() : router.primaries()) {
            attempt(() ->
                    doubts.settle(KeyScan.drainSlots(router, keyspace, primary, slots, tiers::dropScanned), stamp));
        }
    }

    /** The lock's present holder may have written the store of record before us, and must not store after us. */
    private void deleteNow(List<RedisKey> ids) {
        if (writersLocks == null) {
            tiers.drop(ids);
            return;
        }
        for (List<RedisKey> rest = ids; !rest.isEmpty(); ) {
            try (KeyLocks.Held held = writersLocks.acquireSome(rest)) {
                tiers.drop(rest.stream().filter(held::covers).toList());
                rest = rest.stream().filter(id -> !held.covers(id)).toList();
            }
        }
    }

    private static void attempt(Runnable deletion) {
        try {
            deletion.run();
        } catch (CacheException e) {
            LOG.debug("Entries that may be out of date could not be deleted yet", e);
        }
    }
}
