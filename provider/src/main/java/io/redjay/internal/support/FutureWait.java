package io.redjay.internal.support;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** A wait for a future, whatever its outcome. */
public final class FutureWait extends Wait implements Wait.Timed {
    private enum Kind {
        OTHERS,
        PREDECESSOR,
        USER
    }

    private final CompletableFuture<?> future;
    private final Kind kind;
    private final long deadline;
    private final AtomicReference<@Nullable Caller> waiting = new AtomicReference<>();
    private volatile @Nullable RuntimeException failure;

    private FutureWait(CompletableFuture<?> future, Kind kind, long deadline) {
        this.future = future;
        this.kind = kind;
        this.deadline = deadline;
    }

    /** For another caller's work, until {@code deadline}. An interrupt, or giving up on the call, fails it. */
    public static Pending forOthers(CompletableFuture<?> future, long deadline) {
        return of(future, Kind.OTHERS, deadline);
    }

    /** For an earlier asynchronous call, which has limits of its own. Nothing else ends it. */
    public static Pending forPredecessor(CompletableFuture<?> future) {
        return of(future, Kind.PREDECESSOR, 0);
    }

    /** For the future of an asynchronous loader. Giving up on the call fails it. */
    public static Pending forUser(CompletableFuture<?> future) {
        return of(future, Kind.USER, 0);
    }

    private static Pending of(CompletableFuture<?> future, Kind kind, long deadline) {
        return future.isDone() ? DONE : new FutureWait(future, kind, deadline);
    }

    @Override
    protected void block() {
        try {
            future.get(kind == Kind.OTHERS ? deadline - System.nanoTime() : Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = new CacheException("Interrupted while waiting for another caller's load or lock", e);
        } catch (RejectedExecutionException e) {
            failure = new CacheException("Too many callbacks of asynchronous calls are blocking", e);
        } catch (ExecutionException | TimeoutException | CancellationException over) {
            // The work that follows looks at the future itself.
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // expire() does not throw
    protected void subscribe(Caller caller) {
        if (kind == Kind.USER) {
            caller.standAside();
        }
        waiting.set(caller);
        if (kind != Kind.PREDECESSOR) {
            caller.whenAbandoned(() -> {
                failure = new CancellationException();
                expire();
            });
        }
        future.whenComplete((value, thrown) -> expire());
        if (kind == Kind.OTHERS) {
            caller.limit(this);
        }
    }

    @Override
    protected void ended() {
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
    }

    @Override
    public long deadline() {
        return deadline;
    }

    @Override
    public boolean isOver() {
        return waiting.get() == null;
    }

    @Override
    public void expire() {
        Caller caller = waiting.getAndSet(null);
        if (caller != null) {
            caller.resume();
        }
    }
}
