package io.redjay.internal.near;

import io.redjay.internal.redis.Router;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.FutureWait;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;

/** Lets a caller sleep until a tracked key changes. A wake-up is only a reason to look again. */
public final class Watches {
    /** Covers a push that never comes, as from a key that was read through {@code ASK}. */
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long UNTRACKED_SLEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Router router;
    private final ConcurrentMap<RedisKey, CompletableFuture<Boolean>> signals = new ConcurrentHashMap<>();

    Watches(Router router) {
        this.router = router;
    }

    /** Must come before the read that starts the tracking. */
    public Watch watch(RedisKey key) {
        return new Watch(key, signals.computeIfAbsent(key, _ -> new CompletableFuture<>()));
    }

    void wake(RedisKey key) {
        CompletableFuture<Boolean> signal = signals.remove(key);
        if (signal != null) {
            signal.complete(true);
        }
    }

    void wakeAll() {
        signals.keySet().forEach(this::wake);
    }

    /** One caller's interest in the next change to a key. */
    public final class Watch implements AutoCloseable {
        private final RedisKey key;
        private final CompletableFuture<Boolean> signal;

        private Watch(RedisKey key, CompletableFuture<Boolean> signal) {
            this.key = key;
            this.signal = signal;
        }

        public void await(Duration limit) {
            sleep(limit).await();
        }

        public Pending sleep(Duration limit) {
            long longest = router.abilities().tracks() ? LONGEST_SLEEP_NANOS : UNTRACKED_SLEEP_NANOS;
            return FutureWait.forOthers(signal, System.nanoTime() + Math.min(limit.toNanos(), longest));
        }

        // Others may share the signal, and must not sleep on one that pushes no longer find.
        @Override
        public void close() {
            signals.remove(key, signal);
            signal.complete(true);
        }
    }
}
