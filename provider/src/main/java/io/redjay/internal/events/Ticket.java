package io.redjay.internal.events;

import io.redjay.internal.events.Subscriptions.Subscription;
import io.redjay.internal.store.Origin;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A caller's wait for the synchronous listeners to finish with its event. */
public final class Ticket {
    private final Origin origin;
    private final @Nullable Subscription subscription;
    // The one is the hand-out itself, so that a quick listener cannot end the wait before the others have the event.
    private final AtomicInteger unfinished = new AtomicInteger(1);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final CountDownLatch done = new CountDownLatch(1);

    Ticket(Origin origin, @Nullable Subscription subscription) {
        this.origin = origin;
        this.subscription = subscription;
    }

    public Origin origin() {
        return origin;
    }

    /** Whether the subscription from before the write still stands, so that Redis will bring the event. */
    boolean canArrive() {
        return subscription != null && subscription.isLive();
    }

    void started() {
        unfinished.incrementAndGet();
    }

    void fail(Throwable thrown) {
        failure.compareAndSet(null, thrown);
    }

    void finished(@Nullable Throwable thrown) {
        failure.compareAndSet(null, thrown);
        if (unfinished.decrementAndGet() == 0) {
            done.countDown();
        }
    }

    public boolean isDone() {
        return done.getCount() == 0;
    }

    boolean await(long millis) throws InterruptedException {
        return done.await(millis, TimeUnit.MILLISECONDS);
    }

    @Nullable
    Throwable failure() {
        return failure.get();
    }
}
