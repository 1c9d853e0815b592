package io.redjay.internal.support;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One thing that {@link Pending} work waits for: by blocking its thread, or by subscribing. Neither may throw. */
public abstract class Wait implements Pending {
    /** An asynchronous call, as the wait that holds it up sees it. It must be resumed exactly once. */
    public interface Caller {
        /** Never blocks, and runs nothing of the call on this thread. */
        void resume();

        /** The same, but the call goes on where it may block, if {@code stillDue} agrees once a thread is free. */
        void resumeToBlock(BooleanSupplier stillDue);

        /** Has a wait ended if it outlasts its deadline, or the manager. */
        void limit(Timed wait);

        /** Runs {@code action} if the user gives up on the call, or has done so. */
        void whenAbandoned(Runnable action);

        /** Counts the call against another limit until it resumes, because only the user can end this wait. */
        void standAside();
    }

    /** A wait with a deadline. */
    public interface Timed {
        /** On the scale of {@link System#nanoTime}. */
        long deadline();

        boolean isOver();

        /** Ends the wait, unless it has just ended. Must not block. */
        void expire();
    }

    private boolean begun;

    @Override
    public final @Nullable Wait advance() {
        if (begun) {
            ended();
            return null;
        }
        begun = true;
        return this;
    }

    protected abstract void block();

    protected abstract void subscribe(Caller caller);

    /** Throws if the way in which the wait ended is a failure. */
    protected void ended() {}
}
