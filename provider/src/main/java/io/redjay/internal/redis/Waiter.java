package io.redjay.internal.redis;

import io.redjay.internal.support.Wait;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One caller's wait for some requests. */
final class Waiter extends Wait implements Wait.Timed {
    /** The requests that went over one connection. */
    record Group(Connection connection, List<Request> requests) {}

    private final Router router;
    private final List<? extends Request> requests;
    private final long deadline;
    /** The one is the caller, so that the last reply finds it known who is to be woken. */
    private final AtomicInteger remaining;

    private List<Group> toRead = List.of();
    // Published by the count.
    private @Nullable Thread thread;
    private @Nullable Caller caller;

    Waiter(Router router, List<? extends Request> requests, long deadline) {
        this.router = router;
        this.requests = requests;
        this.deadline = deadline;
        this.remaining = new AtomicInteger(requests.size() + 1);
    }

    /** For each of its requests that is not done, before that is sent. */
    void enlist(Request request) {
        request.waiter = this;
        request.deadline = deadline;
    }

    /** A blocking caller will read these replies itself. */
    void readOnCallersThread(List<Group> groups) {
        toRead = groups;
    }

    void countDown() {
        if (remaining.decrementAndGet() != 0) {
            return;
        }
        if (caller != null) {
            caller.resume();
        } else if (thread != Thread.currentThread()) {
            LockSupport.unpark(thread);
        }
    }

    /**
     * An interrupt is kept for the caller and does not end this short wait: leaving early would turn a write that is
     * about to be answered into one whose outcome is unknown.
     */
    @Override
    protected void block() {
        for (int i = 0; i < toRead.size(); i++) {
            List<Request> sent = toRead.get(i).requests();
            toRead.get(i).connection().readUntilAnswered(sent.getLast());
        }
        thread = Thread.currentThread();
        countDown();
        // A virtual thread's timed sleep needs a timer of its own, which costs a third of the call.
        boolean swept = thread.isVirtual();
        if (swept) {
            router.threads().limit(this);
        }
        boolean interrupted = false;
        while (!isOver()) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                expire();
                break;
            } else if (swept) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, left);
            }
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected void subscribe(Caller subscriber) {
        caller = subscriber;
        countDown();
        if (!isOver()) {
            subscriber.limit(this);
        }
    }

    @Override
    public long deadline() {
        return deadline;
    }

    @Override
    public boolean isOver() {
        return remaining.get() == 0;
    }

    @Override
    public void expire() {
        requests.forEach(router.retries()::giveUp);
    }
}
