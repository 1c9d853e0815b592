package io.redjay.internal.engine;

import static java.util.Objects.requireNonNull;

import io.redjay.internal.near.Watches;
import io.redjay.internal.redis.Command;
import io.redjay.internal.store.Guard;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.ReloadStore;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.Failures;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Reloads entries that stay in place meanwhile, once for the fleet: ahead of their expiry, in the background, and in
 * their grace period, when the old value stands in if the loader fails.
 */
final class Reloads {
    private static final Logger LOG = LoggerFactory.getLogger(Reloads.class);

    /** Leaves most loader threads to the callers that wait. A hit that finds no room leaves the refresh to a later one. */
    private static final int MOST_REFRESHES = 16;

    private static final int MOST_RESTING_KEYS = 100_000;
    private static final long LONGEST_REST_MILLIS = 1000;

    private final String cacheName;
    private final Backend backend;
    private final ReloadStore store;
    private final Tiers tiers;
    private final Coding coding;
    private final LoaderCalls calls;
    private final Committer committer;
    private final Counters counters;
    private final long aheadMillis;
    private final long aheadNanos;
    private final long graceMillis;
    private final Semaphore refreshes = new Semaphore(MOST_REFRESHES);
    /** Keys that this cache has just tried to refresh, so that a hot key's hits do not each ask Redis. */
    private final Set<RedisKey> resting = ConcurrentHashMap.newKeySet();

    private final Tokens tokens = new Tokens();
    private final AtomicBoolean failing = new AtomicBoolean();

    Reloads(
            String cacheName,
            Backend backend,
            Expiry expiry,
            Tiers tiers,
            Coding coding,
            LoaderCalls calls,
            Committer committer,
            Counters counters) {
        this.cacheName = cacheName;
        this.backend = backend;
        this.store = new ReloadStore(backend.router, coding.keyspace);
        this.tiers = tiers;
        this.coding = coding;
        this.calls = calls;
        this.committer = committer;
        this.counters = counters;
        this.aheadMillis = expiry.aheadMillis;
        this.aheadNanos = aheadMillis == 0 ? Long.MIN_VALUE : TimeUnit.MILLISECONDS.toNanos(aheadMillis);
        this.graceMillis = expiry.grace.millis();
    }

    /** Whether a hit on an entry with this much time left should try to {@link #refresh} it. */
    boolean isDue(RedisKey key, long nanosLeft) {
        return nanosLeft <= aheadNanos && refreshes.availablePermits() > 0 && !resting.contains(key);
    }

    /** Refreshes those of the entries that are due. Never waits. */
    @SuppressWarnings("FutureReturnValueIgnored") // nobody waits for a refresh, and its failure is logged
    void refresh(List<Seen> read, Loader loader) {
        if (aheadMillis == 0) {
            return;
        }
        long now = System.nanoTime();
        List<Seen> due = read.stream()
                .filter(seen -> seen.isPresent() && isDue(seen.id(), seen.nanosLeft(now)))
                .map(seen -> coding.seen(new Target(coding.snapshot(seen.key()), seen.id()), null))
                .toList();
        if (due.isEmpty() || resting.size() > MOST_RESTING_KEYS || !refreshes.tryAcquire()) {
            return;
        }
        List<Seen> ours = due.stream().filter(seen -> resting.add(seen.id())).toList();
        Attempt attempt = new Attempt(loader, (seen, value) -> counters.refreshes.increment());
        backend.async
                .run(
                        Async.weigh(ours.size(), 0),
                        () -> attempt.claim(ours, aheadMillis + graceMillis, false)
                                .thenBegin(attempt::reload)
                                .yielding(() -> true))
                .orTimeout(calls.loadTimeout.toNanos(), TimeUnit.NANOSECONDS)
                .whenComplete((done, failure) -> {
                    refreshes.release();
                    backend.threads.after(
                            Duration.ofMillis(Math.min(LONGEST_REST_MILLIS, aheadMillis / 4)),
                            () -> ours.forEach(seen -> resting.remove(seen.id())));
                    if (failure != null) {
                        failed(failure);
                    }
                });
    }

    /**
     * Gives {@code results} a new value for each expired entry, or else its old one.
     *
     * @param absent gets the entries that have changed since, which are left to the load lease
     */
    Pending revive(List<Seen> expired, Loader loader, BiConsumer<Seen, @Nullable Object> results, List<Seen> absent) {
        // A loader may be the one that it would wait for.
        long deadline = LoaderCalls.isInsideLoader() ? System.nanoTime() : calls.deadline();
        List<Seen> open = new ArrayList<>(expired);
        return Pending.repeat(() -> !open.isEmpty(), () -> {
            Attempt attempt = new Attempt(loader, results);
            Watches.Watch watch = backend.near.watches().watch(open.get(0).id());
            return attempt.claim(open, graceMillis, true)
                    .thenBegin(attempt::reload)
                    .thenBegin(() -> {
                        boolean blocked = attempt.taken.size() == open.size();
                        long left = deadline - System.nanoTime();
                        open.clear();
                        (left > 0 ? open : attempt.failed).addAll(attempt.taken);
                        absent.addAll(attempt.changed);
                        return standIn(attempt.failed, results, absent)
                                .thenBegin(
                                        () -> blocked && left > 0 ? watch.sleep(Duration.ofNanos(left)) : Pending.DONE);
                    })
                    .always(watch::close);
        });
    }

    /** Looks again, since the old values may have been replaced or removed while a loader ran. */
    private Pending standIn(List<Seen> expired, BiConsumer<Seen, @Nullable Object> results, List<Seen> absent) {
        if (expired.isEmpty()) {
            return Pending.DONE;
        }
        List<Seen> current = new ArrayList<>();
        return tiers.inspect(expired.stream().map(Seen::target).toList(), current)
                .then(() -> current.forEach(seen -> standIn(seen, results, absent)))
                .rescue(failure -> {
                    if (!tiers.countsAsMiss(failure)) {
                        throw failure;
                    }
                    absent.addAll(expired);
                });
    }

    private void standIn(Seen seen, BiConsumer<Seen, @Nullable Object> results, List<Seen> absent) {
        Object old = seen.note() == Seen.Note.EXPIRED
                ? coding.decode(requireNonNull(seen.observation()).stored())
                : null;
        if (old != null) {
            counters.graceHits.increment();
            results.accept(seen, old);
        } else if (seen.isPresent()) {
            results.accept(seen, seen.value());
        } else {
            absent.add(seen);
        }
    }

    /** One line for each run of failures, since no caller hears of them. */
    private void failed(Throwable failure) {
        LOG.atLevel(failing.getAndSet(true) ? Level.DEBUG : Level.WARN)
                .setCause(failure)
                .log(
                        "A reload of cache {} failed. The old value stays in use until its ttl and grace are over",
                        cacheName);
    }

    /** One try for some entries, which sorts them by how it went. */
    private final class Attempt {
        /** Another caller is reloading these. */
        final List<Seen> taken = new ArrayList<>();
        /** These are no longer what the caller saw, or Redis did not say. */
        final List<Seen> changed = new ArrayList<>();

        final List<Seen> failed = new ArrayList<>();
        private final List<Seen> won = new ArrayList<>();
        private final Map<RedisKey, Guard> stamps = new HashMap<>();
        private final byte[] token = Command.word(tokens.next());
        private final Loader loader;
        private final BiConsumer<Seen, @Nullable Object> results;

        private boolean loaderFailed;

        Attempt(Loader loader, BiConsumer<Seen, @Nullable Object> results) {
            this.loader = loader;
            this.results = results;
        }

        Pending claim(List<Seen> entries, long dueMillis, boolean mayWait) {
            List<ReloadStore.Claim> claims = entries.stream()
                    .map(seen -> tiers.withholdIfDoubted(store.claimOf(seen.id(), token, dueMillis, mayWait)))
                    .toList();
            return store.claim(claims).then(() -> {
                for (int i = 0; i < claims.size(); i++) {
                    sort(entries.get(i), claims.get(i));
                }
            });
        }

        private void sort(Seen seen, ReloadStore.Claim claim) {
            switch (claim.wasUnanswered() ? ReloadStore.Verdict.NOT_DUE : claim.verdict()) {
                case NOT_DUE -> changed.add(seen);
                case TAKEN -> taken.add(seen);
                case FAILED -> failed.add(seen);
                case WON -> {
                    won.add(seen);
                    stamps.put(seen.id(), claim.guard());
                }
            }
        }

        /** A loader that finds nothing removes the entry. */
        Pending reload() {
            if (won.isEmpty()) {
                return Pending.DONE;
            }
            Renewals renewals = new Renewals();
            renewals.start(
                    backend.threads,
                    calls.loadTimeout.toNanos(),
                    () -> won.forEach(seen -> store.renew(seen.id(), token)));
            List<Change> changes = new ArrayList<>();
            return calls.load(loader, won, (seen, value) -> {
                        changes.add(Change.load(seen.target(), value, coding)
                                .ifStamped(requireNonNull(stamps.get(seen.id()))));
                        results.accept(seen, value);
                    })
                    .then(() -> failing.set(false))
                    .recover(failure -> giveUp(failure, changes.size()))
                    .thenBegin(() -> committer.applyAll(changes))
                    .then(() -> changes.stream()
                            .filter(Change::isApplied)
                            .forEach(change -> stamps.remove(change.target.id())))
                    .always(renewals::close)
                    .alwaysBegin(() -> store.release(stamps.keySet(), token, loaderFailed))
                    .thenBegin(() -> committer.reportLoads(changes, tiers::countsAsMiss));
        }

        private Pending giveUp(Throwable failure, int loaded) {
            if (failure instanceof Error || failure instanceof CancellationException) {
                throw Failures.rethrow(failure);
            }
            loaderFailed = true;
            failed(failure);
            failed.addAll(won.subList(loaded, won.size()));
            return Pending.DONE;
        }
    }
}
