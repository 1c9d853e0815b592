package io.redjay.internal.engine;

import io.redjay.internal.engine.Operation.Condition;
import io.redjay.internal.events.CacheEvents;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** Every change passes through here: its writer, its retries, its statistics and its listeners. */
final class Committer {
    private static final int ATTEMPTS_UNDER_LOCK = 100;

    private final Tiers tiers;
    private final ChangeSender sender;
    private final Expiry expiry;
    private final Access access;
    private final KeyLocks locks;
    private final Amends amends;
    private final Degradation degradation;
    private final OfflineLoads offlineLoads;
    private final @Nullable Writer writer;
    private final Statistics statistics;
    private final CacheEvents<?, ?> events;

    Committer(
            Tiers tiers,
            ChangeSender sender,
            Expiry expiry,
            Access access,
            KeyLocks locks,
            Amends amends,
            Degradation degradation,
            OfflineLoads offlineLoads,
            @Nullable Writer writer,
            Statistics statistics,
            CacheEvents<?, ?> events) {
        this.tiers = tiers;
        this.sender = sender;
        this.expiry = expiry;
        this.access = access;
        this.locks = locks;
        this.amends = amends;
        this.degradation = degradation;
        this.offlineLoads = offlineLoads;
        this.writer = writer;
        this.statistics = statistics;
        this.events = events;
    }

    boolean writesThrough() {
        return writer != null;
    }

    /** Applies changes of one operation to distinct keys, and throws the first failure. */
    Pending commit(List<Change> changes, boolean bulk) {
        long startedAt = System.nanoTime();
        return amends.deleteBefore(changes)
                .thenBegin(() -> apply(changes, bulk))
                .thenBegin(() -> conclude(changes, bulk, startedAt));
    }

    /** Whether a change goes straight to Redis, with no writer to call and nothing to read or delete first. */
    boolean sendsAtOnce() {
        return writer == null && !expiry.isCustom() && !amends.areDue();
    }

    /** The end of a commit, for changes that have their outcomes. */
    Pending conclude(List<Change> changes, boolean bulk, long startedAt) {
        return degradation
                .excuse(changes, bulk)
                .thenBegin(() -> report(changes, startedAt))
                .then(() -> throwFailure(changes, failure -> false));
    }

    /** The same, for blind edits that have all succeeded. */
    void reportApplied(List<Edit> edits, long startedAt) {
        offlineLoads.written(edits);
        statistics.edited(edits, startedAt);
    }

    /** Leaves each change applied, rejected or failed. {@link #report} must follow, once no lock or lease is held. */
    Pending apply(List<Change> changes, boolean bulk) {
        Writer through = changes.isEmpty() || changes.get(0).operation == Operation.LOAD ? null : writer;
        Pending applied = through != null
                ? Pending.blocking(() -> writeThrough(through, changes, bulk))
                : Pending.begin(() -> firstAttempt(changes)).thenBegin(() -> retry(open(changes)));
        return applied.rescue(failure -> open(changes).forEach(change -> change.fail(failure)));
    }

    /** The same for any number of changes, each of which goes to a writer by itself. */
    Pending applyAll(List<Change> changes) {
        return Chunks.inTurn(changes, Change::bytes, chunk -> apply(chunk, false));
    }

    /** Counts the changes and waits for their synchronous listeners. A listener's exception becomes the failure. */
    Pending report(List<Change> changes, long startedAt) {
        offlineLoads.written(changes);
        statistics.changed(changes, startedAt);
        for (Change change : changes) {
            if (change.ticket != null && change.event != null) {
                long publishedAt = System.nanoTime();
                return Pending.blocking(() -> awaitListeners(changes, publishedAt));
            } else if (change.isRejected() && change.operation.condition == Condition.EQUAL && change.seen != null) {
                // Such a change comes alone.
                return access.record(List.of(change.seen));
            }
        }
        return Pending.DONE;
    }

    /** Reports loads, and throws the first failure that is not {@code excused}. */
    Pending reportLoads(List<Change> changes, Predicate<CacheException> excused) {
        return report(changes, System.nanoTime()).then(() -> throwFailure(changes, excused));
    }

    private static void throwFailure(List<Change> changes, Predicate<CacheException> excused) {
        for (Change change : changes) {
            if (change.failure != null && !excused.test(change.failure)) {
                throw change.failure;
            }
        }
    }

    private void awaitListeners(List<Change> changes, long publishedAt) {
        long lastProgress = publishedAt;
        for (Change change : changes) {
            if (change.ticket != null && change.event != null) {
                CacheException thrown = events.await(change.ticket, change.event, publishedAt, lastProgress);
                lastProgress = change.ticket.isDone() ? System.nanoTime() : lastProgress;
                change.failure = change.failure != null ? change.failure : thrown;
            }
        }
    }

    private Pending firstAttempt(List<Change> changes) {
        if (!expiry.isCustom()) {
            return sender.send(changes, true);
        }
        return inspect(changes.stream()
                        .filter(change -> change.seen == null && change.value != null)
                        .toList())
                .thenBegin(() -> sender.send(open(changes), true));
    }

    private Pending retry(List<Change> changes) {
        if (changes.isEmpty()) {
            return Pending.DONE;
        }
        return sender.send(changes, true)
                .thenBegin(() -> Pending.each(open(changes), change -> Pending.blocking(() -> retryUnderLock(change))));
    }

    /** Whoever else needs to look at this entry now waits its turn, so a hot key starves nobody. */
    private void retryUnderLock(Change change) {
        for (int attempt = 0; change.isOpen(); ) {
            try (KeyLocks.Held held = locks.acquireSome(List.of(change.target.id()))) {
                do {
                    if (++attempt > ATTEMPTS_UNDER_LOCK) {
                        throw new CacheException("Gave up on " + change.target.id() + ": others keep rewriting it");
                    }
                    sender.send(List.of(change), true).await();
                } while (change.isOpen() && !change.lockedOut);
            }
        }
    }

    private void writeThrough(Writer writer, List<Change> changes, boolean bulk) {
        locks.inTurns(changes, change -> change.target.id(), (locked, held) -> {
            inspect(locked.stream().filter(this::dependsOnEntry).toList()).await();
            writer.write(open(locked), bulk);
            follow(open(locked), held);
        });
    }

    private boolean dependsOnEntry(Change change) {
        return change.operation.condition != Condition.ALWAYS || (expiry.isCustom() && change.value != null);
    }

    /** Brings the cache in line with the store of record, or else deletes the entry, so that it cannot disagree. */
    private void follow(List<Change> written, KeyLocks.Held held) {
        sender.send(written, false).await();
        Set<RedisKey> lost = held.release();
        List<RedisKey> doubtful = new ArrayList<>();
        for (Change change : written) {
            if (change.lockedOut || change.failure != null || lost.contains(change.target.id())) {
                doubtful.add(change.target.id());
            }
        }
        try {
            amends.delete(doubtful);
        } catch (CacheException e) {
            written.stream().filter(change -> change.failure == null).forEach(change -> change.failure = e);
        }
        for (Change change : written) {
            if (change.lockedOut) {
                change.applied(change.existed, false);
            }
        }
    }

    private Pending inspect(List<Change> changes) {
        List<Seen> seen = new ArrayList<>(changes.size());
        return tiers.inspect(changes.stream().map(change -> change.target).toList(), seen)
                .then(() -> {
                    for (int i = 0; i < changes.size(); i++) {
                        changes.get(i).consider(seen.get(i));
                    }
                });
    }

    private static List<Change> open(List<Change> changes) {
        List<Change> open = new ArrayList<>();
        for (Change change : changes) {
            if (change.isOpen()) {
                open.add(change);
            }
        }
        return open;
    }
}
