package io.redjay.internal.engine;

import io.redjay.internal.engine.LoadLeases.Purpose;
import io.redjay.internal.engine.LoadLeases.Round;
import io.redjay.internal.near.Copy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.cache.CacheException;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.EntryProcessorResult;
import org.jspecify.annotations.Nullable;

/**
 * Runs entry processors in this JVM, atomically for the fleet. A run's change commits only if the entry is as the run
 * saw it. After two misses the caller queues for the entry's lock, to which all changes but blind ones give way.
 */
public final class Processors {
    private static final int RUNS_WITHOUT_LOCK = 2;
    private static final int RUNS_AGAINST_BLIND_WRITES = 3;
    private static final int MOST_RUNS = 100;

    private final Tiers tiers;
    private final Coding coding;
    private final LoadLeases leases;
    private final KeyLocks locks;
    private final Committer committer;
    private final Access access;
    private final Statistics statistics;
    private final @Nullable Function<Seen, @Nullable Object> readThrough;

    Processors(
            Tiers tiers,
            Coding coding,
            LoadLeases leases,
            KeyLocks locks,
            Committer committer,
            Access access,
            Statistics statistics,
            @Nullable Function<Seen, @Nullable Object> readThrough) {
        this.tiers = tiers;
        this.coding = coding;
        this.leases = leases;
        this.locks = locks;
        this.committer = committer;
        this.access = access;
        this.statistics = statistics;
        this.readThrough = readThrough;
    }

    public <T> @Nullable T invoke(Object key, EntryProcessor<Object, Object, T> processor, Object[] arguments) {
        long startedAt = System.nanoTime();
        Seen seen = tiers.look(key, tiers.hit(key, startedAt), leases::newBid).get();

        return new Invocation<>(seen, processor, arguments, startedAt).complete();
    }

    /** The entries that exist are read in one step and committed in another. */
    public <T> Map<Object, EntryProcessorResult<T>> invokeAll(
            Set<?> keys, EntryProcessor<Object, Object, T> processor, Object[] arguments) {
        Map<Object, EntryProcessorResult<T>> results = new HashMap<>();
        Chunks.each(keys, (List<Object> chunk) -> {
            List<Invocation<T>> invocations = new ArrayList<>();
            List<Change> changes = new ArrayList<>();
            List<Seen> entries = new ArrayList<>();
            List<Target> misses = new ArrayList<>();
            long now = System.nanoTime();
            for (Object key : chunk) {
                Copy copy = tiers.hit(key, now);
                if (copy != null) {
                    entries.add(Seen.nearby(key, copy));
                } else {
                    misses.add(coding.target(key));
                }
            }
            tiers.fetch(misses, entries).await();
            for (Seen seen : entries) {
                Invocation<T> invocation = new Invocation<>(seen, processor, arguments, System.nanoTime());
                try {
                    Change change = seen.isPresent() ? invocation.run() : null;
                    if (change != null) {
                        changes.add(change);
                    }
                    invocations.add(invocation);
                } catch (CacheException e) {
                    results.put(seen.key(), failed(e));
                }
            }
            committer.applyAll(changes).await();
            for (Invocation<T> invocation : invocations) {
                Object key = invocation.seen.key();
                try {
                    T result = invocation.complete();
                    if (result != null) {
                        results.put(key, () -> result);
                    }
                } catch (CacheException e) {
                    results.put(key, failed(e));
                }
            }
        });
        return results;
    }

    private static <T> EntryProcessorResult<T> failed(CacheException cause) {
        EntryProcessorException failure = wrap(cause);
        return () -> {
            throw failure;
        };
    }

    private static EntryProcessorException wrap(Exception e) {
        return e instanceof EntryProcessorException own ? own : new EntryProcessorException(e);
    }

    private final class Invocation<T> {
        private final EntryProcessor<Object, Object, T> processor;
        private final Object[] arguments;
        private final long startedAt;

        private Seen seen;
        private @Nullable T result;
        private @Nullable Change change;
        private boolean wasOnlyRead;
        private int runs;
        private int lostToBlindWrites;

        Invocation(Seen seen, EntryProcessor<Object, Object, T> processor, Object[] arguments, long startedAt) {
            this.seen = seen;
            this.processor = processor;
            this.arguments = arguments;
            this.startedAt = startedAt;
        }

        @Nullable
        T complete() {
            // A lease would replace what is unreadable, even for a processor that only reads. The lock stands in.
            int runsWithoutLock = seen.isUnreadable() ? 0 : RUNS_WITHOUT_LOCK;
            while (needsRun() && runs < runsWithoutLock && (change == null || !change.lockedOut)) {
                attempt(Purpose.PROCESS);
            }
            while (needsRun()) {
                attemptUnderLock();
            }
            statistics.read(List.of(seen), startedAt);
            if (change != null) {
                committer.report(List.of(change), startedAt).await();
                if (change.failure != null) {
                    throw change.failure;
                }
            } else if (wasOnlyRead) {
                access.record(List.of(seen)).await();
            }
            return result;
        }

        /**
         * A plain put heeds no lock, so a stream of them could void every run. Under the lock nothing else can have
         * read and changed the entry, so it is then just as if our change had come right before the put.
         */
        private boolean needsRun() {
            return runs == 0
                    || (change != null && change.isRejected() && lostToBlindWrites < RUNS_AGAINST_BLIND_WRITES);
        }

        private void attemptUnderLock() {
            try (KeyLocks.Held held = locks.acquireSome(List.of(seen.id()))) {
                change = null;
                seen = tiers.inspect(seen.target()).get();
                do {
                    attempt(Purpose.PROCESS_UNDER_LOCK);
                    lostToBlindWrites = change != null && change.lostToBlindWrite ? lostToBlindWrites + 1 : 0;
                } while (needsRun() && (change == null || !change.lockedOut));
            }
        }

        private void attempt(Purpose purpose) {
            if (runs == MOST_RUNS) {
                throw new CacheException("Gave up on " + seen.id() + ": it changed during each run of the processor");
            }
            if (change != null) {
                seen = Objects.requireNonNull(change.seen);
            }
            Round round = seen.isPresent() || seen.isUnreadable()
                    ? null
                    : leases.contest(List.of(seen), purpose).settleSome().get();
            try {
                if (round != null) {
                    seen = (round.leased.isEmpty() ? round.answered : round.leased).get(0);
                }
                Change made = run();
                if (made != null) {
                    committer.apply(List.of(made), false).await();
                    if (round != null) {
                        round.spent(made);
                    }
                }
            } finally {
                if (round != null) {
                    round.release().await();
                }
            }
        }

        @Nullable
        Change run() {
            runs++;
            ProcessedEntry entry = new ProcessedEntry(seen, readThrough, coding);
            try {
                result = processor.process(entry, arguments);
            } catch (Exception e) {
                statistics.read(List.of(seen), startedAt);
                throw wrap(e);
            }
            wasOnlyRead = entry.wasOnlyRead();
            change = entry.change();
            return change;
        }
    }
}
