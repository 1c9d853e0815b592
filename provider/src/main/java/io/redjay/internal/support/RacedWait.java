package io.redjay.internal.support;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A wait that several things may end, of which the first resumes its call. */
abstract class RacedWait extends Wait implements Wait.Timed {
    private final long deadline;
    private final AtomicReference<@Nullable Caller> waiting = new AtomicReference<>();
    private volatile @Nullable RuntimeException failure;

    RacedWait(long deadline) {
        this.deadline = deadline;
    }

    /** Must come before anything that may end the wait. */
    final void hold(Caller caller, boolean endsIfAbandoned) {
        waiting.set(caller);
        if (endsIfAbandoned) {
            caller.whenAbandoned(() -> {
                if (!isOver()) {
                    end(new CancellationException());
                }
            });
        }
    }

    /** Ends the wait for one who will resume the call, and returns whether it was the first. */
    final boolean takeOver() {
        return waiting.getAndSet(null) != null;
    }

    final void end(@Nullable RuntimeException cause) {
        Caller caller = waiting.getAndSet(null);
        if (caller != null) {
            failure = cause;
            caller.resume();
        }
    }

    /** For a caller that blocks. */
    final void fail(RuntimeException cause) {
        failure = cause;
    }

    @Override
    protected final void ended() {
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
    }

    @Override
    public final long deadline() {
        return deadline;
    }

    @Override
    public final boolean isOver() {
        return waiting.get() == null;
    }
}
