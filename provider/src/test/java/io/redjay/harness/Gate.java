package io.redjay.harness;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stops the first thread that comes by until the test lets it go on. Later threads pass. */
public final class Gate {
    private final AtomicBoolean used = new AtomicBoolean();
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    public void pass() {
        if (used.compareAndSet(false, true)) {
            reached.countDown();
            await(opened);
        }
    }

    public void awaitArrival() {
        await(reached);
    }

    public void open() {
        opened.countDown();
    }

    private static void await(CountDownLatch latch) {
        try {
            if (!latch.await(20, TimeUnit.SECONDS)) {
                throw new AssertionError("The other side never came to the gate");
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
