package io.redjay.internal.engine;

import io.redjay.internal.near.Watches;
import io.redjay.internal.store.LeaseStore;
import io.redjay.internal.store.LockStore;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Fair, reentrant locks on entries, across the fleet. This JVM's threads first queue at a gate of their own, so the
 * queue in Redis holds one place for each JVM.
 */
final class KeyLocks {
    private static final class Gate {
        final ReentrantLock lock = new ReentrantLock(true);
        int users;

        @Nullable
        String token;
    }

    private final LockStore store;
    private final Watches watches;
    private final Threads threads;
    private final Duration patience;
    private final Tokens tokens = new Tokens();
    private final ConcurrentMap<RedisKey, Gate> gates = new ConcurrentHashMap<>();

    KeyLocks(LockStore store, Watches watches, Threads threads, Duration patience) {
        this.store = store;
        this.watches = watches;
        this.threads = threads;
        this.patience = patience;
    }

    /** The token under which the calling thread holds this lock, if it does. */
    @Nullable
    String tokenHeldFor(RedisKey id) {
        Gate gate = anyInUse() ? gates.get(id) : null;
        return gate != null && gate.lock.isHeldByCurrentThread() ? gate.token : null;
    }

    boolean anyInUse() {
        return !gates.isEmpty();
    }

    /**
     * Gives {@code work} all items, some at a time and under their locks. It never waits for one lock while it holds
     * another, so overlapping bulk calls cannot deadlock.
     */
    <T> void inTurns(List<T> items, Function<T, RedisKey> idOf, BiConsumer<List<T>, Held> work) {
        for (List<T> rest = items; !rest.isEmpty(); ) {
            try (Held held = acquireSome(rest.stream().map(idOf).toList())) {
                work.accept(
                        rest.stream()
                                .filter(item -> held.covers(idOf.apply(item)))
                                .toList(),
                        held);
                rest = rest.stream()
                        .filter(item -> !held.covers(idOf.apply(item)))
                        .toList();
            }
        }
    }

    /** Takes the locks that are free. If none is, waits for the first. */
    Held acquireSome(List<RedisKey> ids) {
        Held held = new Held(tokens.next());
        try {
            ids.stream().filter(id -> tokenHeldFor(id) != null).forEach(held.covered::add);
            if (held.covered.isEmpty() && ids.size() > 1) {
                held.takeFree(ids);
            }
            if (held.covered.isEmpty()) {
                held.await(ids.get(0));
            }
            held.keepAlive();
            return held;
        } catch (RuntimeException | Error e) {
            held.close();
            throw e;
        }
    }

    /** Some locks of one thread. Those that an outer caller took stay with that caller. */
    final class Held implements AutoCloseable {
        private final String token;
        private final Set<RedisKey> covered = new HashSet<>();
        /** The keys whose gate we have passed, and for which Redis may know our token. */
        private final List<RedisKey> entered = new ArrayList<>();

        private @Nullable Future<?> renewal;

        private Held(String token) {
            this.token = token;
        }

        private boolean covers(RedisKey id) {
            return covered.contains(id);
        }

        /** Returns the locks that turn out to have been lost. */
        Set<RedisKey> release() {
            if (renewal != null) {
                renewal.cancel(false);
            }
            try {
                return new HashSet<>(store.leave(entered, token));
            } finally {
                entered.forEach(KeyLocks.this::exit);
                entered.clear();
            }
        }

        @Override
        public void close() {
            release();
        }

        private void takeFree(List<RedisKey> ids) {
            ids.forEach(id -> enter(id, 0));
            covered.addAll(store.takeFree(entered, token));
            entered.stream().filter(id -> !covers(id)).forEach(KeyLocks.this::exit);
            entered.retainAll(covered);
        }

        private void await(RedisKey id) {
            long deadline = System.nanoTime() + patience.toNanos();
            boolean inTime = enter(id, patience.toNanos());
            while (inTime) {
                try (Watches.Watch watch = watches.watch(store.keyOf(id))) {
                    if (store.join(id, token)) {
                        covered.add(id);
                        return;
                    }
                    long left = deadline - System.nanoTime();
                    inTime = left > 0;
                    watch.await(Duration.ofNanos(Math.min(left, LeaseStore.RENEWAL.toNanos())));
                }
            }
            throw new CacheException("Waited " + patience.toMillis() + " ms (load-timeout) for the lock on " + id
                    + ". A cache writer or an entry processor is holding it.");
        }

        private boolean enter(RedisKey id, long nanos) {
            Gate gate = gates.compute(id, (_, known) -> {
                Gate used = known != null ? known : new Gate();
                used.users++;
                return used;
            });
            boolean passed = false;
            try {
                // The first try serves a thread that is interrupted but need not wait.
                passed = (!gate.lock.hasQueuedThreads() && gate.lock.tryLock())
                        || (nanos > 0 && gate.lock.tryLock(nanos, TimeUnit.NANOSECONDS));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CacheException("Interrupted while waiting for the lock on " + id, e);
            } finally {
                if (passed) {
                    gate.token = token;
                    entered.add(id);
                } else {
                    forget(id);
                }
            }
            return passed;
        }

        private void keepAlive() {
            List<RedisKey> ours = List.copyOf(entered);
            if (!ours.isEmpty()) {
                renewal = threads.every(LeaseStore.RENEWAL, () -> ours.forEach(id -> store.renew(id, token)));
            }
        }
    }

    private void exit(RedisKey id) {
        Gate gate = gates.get(id);
        if (gate != null) {
            gate.lock.unlock();
            forget(id);
        }
    }

    private void forget(RedisKey id) {
        gates.computeIfPresent(id, (_, gate) -> --gate.users == 0 ? null : gate);
    }
}
