package io.redjay.internal.engine;

import io.redjay.internal.redis.Node;
import io.redjay.internal.redis.Router;
import io.redjay.internal.store.KeyScan;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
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
            underWritersLocks(ids, tiers::drop);
        } catch (CacheException e) {
            deleteLater(ids);
            throw e;
        }
        deleteLater(ids.stream().filter(this::isLockedByOuterCaller).toList());
    }

    /** From now until they are deleted, this manager does not serve these entries. */
    void deleteLater(List<RedisKey> ids) {
        // In this order: a fill that missed the doubt began before it, and is voided.
        ids.forEach(doubts::add);
        tiers.forget(ids);
        schedule();
    }

    /** The same for every entry. Those that can be reached are deleted before this returns. */
    void deleteAll() {
        doubts.addAll();
        tiers.forgetAll();
        attempt(this::deleteSlots);
        schedule();
    }

    boolean areDue() {
        return !doubts.isEmpty();
    }

    /** Makes way for changes, so that a key which is written all the time does not stay in doubt. */
    Pending deleteBefore(List<Change> changes) {
        if (doubts.isEmpty()) {
            return Pending.DONE;
        }
        List<RedisKey> ids = changes.stream()
                .map(change -> change.target.id())
                .filter(id -> doubts.names(id) && !isLockedByOuterCaller(id))
                .toList();
        return ids.isEmpty() ? Pending.DONE : Pending.blocking(() -> attempt(() -> deleteKeys(ids)));
    }

    private void schedule() {
        if (!doubts.isEmpty() && doubts.deletionIsScheduled.compareAndSet(false, true)) {
            router.threads().after(PAUSE, () -> router.threads().execute(this::deleteWhatCanBeReached));
        }
    }

    private void deleteWhatCanBeReached() {
        try {
            Chunks.each(doubts.keys(), (List<RedisKey> chunk) -> attempt(() -> deleteKeys(chunk)));
            attempt(this::deleteSlots);
        } finally {
            doubts.deletionIsScheduled.set(false);
            schedule();
        }
    }

    private void deleteKeys(List<RedisKey> ids) {
        underWritersLocks(
                due(ids),
                locked -> asOnlyDeleter(doubts.deletingKeys, () -> {
                    long stamp = doubts.stamp();
                    BitSet tooEarly = doubts.slotsWithStragglers();
                    List<RedisKey> due = due(locked).stream()
                            .filter(id -> !tooEarly.get(id.slot()))
                            .toList();
                    tiers.drop(due);
                    doubts.settle(due, stamp);
                }));
    }

    private List<RedisKey> due(List<RedisKey> ids) {
        return ids.stream()
                .filter(id -> doubts.names(id) && router.isUp(id.slot()))
                .toList();
    }

    private void deleteSlots() {
        asOnlyDeleter(doubts.deletingSlots, () -> {
            long stamp = doubts.stamp();
            BitSet slots = doubts.doubtedSlots();
            slots.andNot(doubts.slotsWithStragglers());
            for (Node primary : slots.isEmpty() ? List.<Node>of() : router.primaries()) {
                attempt(() -> doubts.settle(
                        KeyScan.drainSlots(router, keyspace, primary, slots, this::deleteScanned), stamp));
            }
        });
    }

    /** If its turn does not come within the time-out, the doubts stand until the next round. */
    private void asOnlyDeleter(Lock turn, Runnable deletion) {
        try {
            if (turn.tryLock() || turn.tryLock(router.timeout().toNanos(), TimeUnit.NANOSECONDS)) {
                try {
                    deletion.run();
                } finally {
                    turn.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Pending deleteScanned(List<RedisKey> ids) {
        if (writersLocks != null) {
            underWritersLocks(
                    ids.stream()
                            .filter(keyspace::isLock)
                            .map(keyspace::entryOfLock)
                            .filter(keyspace::isEntry)
                            .toList(),
                    tiers::drop);
        }
        return tiers.dropScanned(ids);
    }

    /** The lock's present holder may have written the store of record before us, and must not store after us. */
    private void underWritersLocks(List<RedisKey> ids, Consumer<List<RedisKey>> deletion) {
        if (writersLocks != null) {
            writersLocks.inTurns(ids, id -> id, (locked, held) -> deletion.accept(locked));
        } else if (!ids.isEmpty()) {
            deletion.accept(ids);
        }
    }

    /** Such a caller takes the lock for its own even if it has lost it, so the real holder is not waited for. */
    private boolean isLockedByOuterCaller(RedisKey id) {
        return writersLocks != null && writersLocks.tokenHeldFor(id) != null;
    }

    private static void attempt(Runnable deletion) {
        try {
            deletion.run();
        } catch (CacheException e) {
            LOG.debug("Entries that may be out of date could not be deleted yet", e);
        }
    }
}
