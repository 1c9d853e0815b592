package io.redjay.internal.near;

import io.redjay.internal.redis.Router;
import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.cache.CacheException;

/** Lets a caller sleep until a tracked key changes. A wake-up is only a reason to look again. */
public final class Watches {
    /** Covers a push that never comes, as from a key that was read through {@code ASK}. */
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long UNTRACKED_SLEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Router router;
    private final ConcurrentMap<RedisKey, CountDownLatch> latches = new ConcurrentHashMap<>();

    Watches(Router router) {
        this.router = router;
    }

    /** Must come before the read that starts the tracking. */
    public Watch watch(RedisKey key) {
        return new Watch(key, latches.computeIfAbsent(key, unused -> new CountDownLatch(1)));
    }

    void wake(RedisKey key) {
        CountDownLatch latch = latches.remove(key);
        if (latch != null) {
            latch.countDown();
        }
    }

    void wakeAll() {
        latches.keySet().forEach(this::wake);
    }

    /** One caller's interest in the next change to a key. */
    public final class Watch implements AutoCloseable {
        private final RedisKey key;
        private final CountDownLatch latch;

        private Watch(RedisKey key, CountDownLatch latch) {
            this.key = key;
            this.latch = latch;
        }

        public void await(Duration limit) {
            long longest = router.isTrackingRefused() ? UNTRACKED_SLEEP_NANOS : LONGEST_SLEEP_NANOS;
            try {
                boolean unused = latch.await(Math.min(limit.toNanos(), longest), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CacheException("Interrupted while waiting for another caller's load or lock", e);
            }
        }

        // Others may share the latch, and must not sleep on one that pushes no longer find.
        @Override
        public void close() {
            latches.remove(key, latch);
            latch.countDown();
        }
    }
}
