package io.redjay.internal.support;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a manager's {@link Pending} work to its end without holding a thread. A call begins on its caller's thread, and
 * after each wait goes on in a pool, so that an I/O thread never runs a codec or a callback.
 */
public final class Async {
    /** Blocked callers bound the queues of synchronous calls. This does it for the others. */
    private static final long MOST_BYTES = 64 << 20;

    private static final long BYTES_PER_KEY = 640;
    private static final ScopedValue<Boolean> DRIVING = ScopedValue.newInstance();

    private final Threads threads;
    private final AtomicLong bytes = new AtomicLong();

    /** Calls that wait for a loader's future have a limit of their own, which leaves room for the loaders' calls. */
    private final AtomicLong bytesAside = new AtomicLong();

    public Async(Threads threads) {
        this.threads = threads;
    }

    /** Whether this thread is taking an asynchronous call forward, and so must not wait on a socket. */
    public static boolean isDriving() {
        return DRIVING.orElse(false);
    }

    /** Runs a user's code, whose own calls are not part of the one that it runs in. */
    public static <T> T outside(Supplier<T> code) {
        return ScopedValue.where(DRIVING, false).call(code::get);
    }

    /** What a call counts against the limit. A huge one is sent in parts, and must not shut out all others. */
    public static long weigh(int keys, long valueBytes) {
        return Math.min(MOST_BYTES / 4, Math.max(1, keys) * BYTES_PER_KEY + valueBytes);
    }

    public boolean hasRoomFor(long weight) {
        return fullest() + weight <= MOST_BYTES;
    }

    /** The share of the limit that is in use, from 0 to 1. */
    public double usage() {
        return Math.min(1, (double) fullest() / MOST_BYTES);
    }

    private long fullest() {
        return Math.max(bytes.get(), bytesAside.get());
    }

    /** Never blocks or throws. If there is no room for the call, {@code work} is not begun. */
    public <T extends @Nullable Object> CompletableFuture<T> run(long weight, Supplier<Answer<T>> work) {
        if (!hasRoomFor(weight)) {
            return CompletableFuture.failedFuture(new CacheException(
                    "This asynchronous call was not made: the manager has about 100,000 keys or 64 MiB of values in"
                            + " unfinished ones. Wait for some futures before you start more."));
        }
        bytes.addAndGet(weight);
        Call<T> call = new Call<>(weight, work);
        call.run();
        return call.result;
    }

    private final class Call<T extends @Nullable Object> implements Runnable, Wait.Caller {
        final CompletableFuture<T> result = new CompletableFuture<>();
        private final long weight;
        private final Supplier<Answer<T>> beginning;
        private @Nullable Answer<T> work;
        private boolean standsAside;
        private volatile @Nullable Runnable queuedToBlock;

        Call(long weight, Supplier<Answer<T>> beginning) {
            this.weight = weight;
            this.beginning = beginning;
        }

        @Override
        public void run() {
            run(Runnable::run);
        }

        private void run(Executor callbacks) {
            if (standsAside) {
                standsAside = false;
                bytes.addAndGet(weight);
                bytesAside.addAndGet(-weight);
            }
            Runnable completion;
            try {
                Wait wait = ScopedValue.where(DRIVING, true).call(this::advance);
                if (wait != null) {
                    wait.subscribe(this);
                    return;
                }
                T value = Objects.requireNonNull(work).value();
                completion = () -> result.complete(value);
            } catch (Throwable failure) {
                completion = () -> result.completeExceptionally(failure);
            }
            bytes.addAndGet(-weight);
            callbacks.execute(completion);
        }

        private @Nullable Wait advance() {
            if (work == null) {
                work = beginning.get();
            }
            return work.advance();
        }

        @Override
        public void resume() {
            Runnable overtaken = queuedToBlock;
            if (overtaken != null) {
                queuedToBlock = null;
                threads.withdraw(overtaken);
            }
            threads.resume(this);
        }

        @Override
        public void resumeToBlock(BooleanSupplier stillDue) {
            Runnable task = () -> {
                queuedToBlock = null;
                if (stillDue.getAsBoolean()) {
                    // Callbacks that joined other such calls here could take every thread that may block.
                    run(threads::resume);
                }
            };
            queuedToBlock = task;
            threads.resumeToBlock(task);
        }

        @Override
        public void limit(Wait.Timed wait) {
            threads.limit(wait);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // the actions do not throw
        public void whenAbandoned(Runnable action) {
            result.whenComplete((value, failure) -> action.run());
        }

        @Override
        public void standAside() {
            standsAside = true;
            bytesAside.addAndGet(weight);
            bytes.addAndGet(-weight);
        }
    }
}
