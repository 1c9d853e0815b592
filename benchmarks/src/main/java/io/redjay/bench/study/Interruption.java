package io.redjay.bench.study;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C into an orderly end: until this is closed, the JVM stays, so that the run can clean up and report. */
public final class Interruption implements AutoCloseable {
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean happened;

    public Interruption() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::awaitEnd, "interruption"));
    }

    void throwIfHappened() {
        if (happened) {
            throw new CancellationException("Interrupted.");
        }
    }

    /** Prints a line of progress. After Ctrl-C that would only be news of the contenders that it has killed. */
    void tellUnlessHappened(String line) {
        if (!happened) {
            System.err.println("  " + line);
        }
    }

    private void awaitEnd() {
        if (closed.getCount() == 0) {
            return;
        }
        happened = true;
        System.err.println("\nStopping, and cleaning up.");
        try {
            // Again and again, because the run may be starting one just now.
            do {
                killContenders();
            } while (!closed.await(100, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The other children keep the local servers, which must last until the end. */
    private static void killContenders() {
        ProcessHandle.current()
                .children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
