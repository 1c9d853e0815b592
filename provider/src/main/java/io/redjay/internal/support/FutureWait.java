package io.redjay.internal.support;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.cache.CacheException;

/** A wait for a future, whatever its outcome. */
public final class FutureWait extends RacedWait {
    private enum Kind {
        OTHERS,
        PREDECESSOR,
        USER
    }

    private final CompletableFuture<?> future;
    private final Kind kind;

    private FutureWait(CompletableFuture<?> future, Kind kind, long deadline) {
        super(deadline);
        this.future = future;
        this.kind = kind;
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
            future.get(kind == Kind.OTHERS ? deadline() - System.nanoTime() : Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(new CacheException("Interrupted while waiting for another caller's load or lock", e));
        } catch (RejectedExecutionException e) {
            fail(new CacheException("Too many callbacks of asynchronous calls are blocking", e));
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
        hold(caller, kind != Kind.PREDECESSOR);

        future.whenComplete((value, thrown) -> expire());
        if (kind == Kind.OTHERS) {
            caller.limit(this);
        }
    }

    @Override
    public void expire() {
        end(null);
    }
}
