package io.redjay.internal.redis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection's unanswered requests, and whose turn it is to write and to read. Nothing here blocks or does I/O,
 * so holding the monitor never pins a virtual thread's carrier.
 *
 * <p>Requests wait in a queue while earlier ones are in flight, and then leave together as one burst. That is what
 * turns many callers' commands into one system call on each side.
 */
final class Pipeline {
    /** On a slow network, waiting for the last burst's answer would add up to a round trip to every call. */
    private static final long LONGEST_HOLD_NANOS = 250_000;
    /** A burst of this size gains nothing by growing. An idle socket also takes it without blocking. */
    private static final long FULL_BURST_BYTES = 4 * 1024;

    /** Requests that left in one write. Only the reader touches {@code answered}. */
    static final class Burst {
        final List<Request> requests;
        final long sentAt;
        int answered;

        private Burst(List<Request> requests, long sentAt) {
            this.requests = requests;
            this.sentAt = sentAt;
        }
    }

    private final ArrayDeque<Burst> inFlight = new ArrayDeque<>();
    private List<Request> queued = new ArrayList<>();
    private long queuedBytes;
    private boolean open;
    private boolean closed;
    private boolean writing;
    private boolean reading;
    private boolean callerHasRead;
    private boolean readerWanted;

    synchronized void open() {
        open = !closed;
    }

    /** Returns false if it was closed already. */
    synchronized boolean close() {
        boolean first = !closed;
        closed = true;
        open = false;
        return first;
    }

    synchronized boolean closeIfIdle() {
        return !hasWork() && close();
    }

    /** Returns false, and takes nothing, once closed. */
    synchronized boolean add(List<? extends Request> requests, long bytes) {
        if (closed) {
            return false;
        }
        queued.addAll(requests);
        queuedBytes += bytes;
        return true;
    }

    /**
     * The burst that should be written now, if any. Whoever gets one must write it and call {@link #wrote}. A request
     * that stays behind is written by the present writer, or by the reader when the last burst is answered.
     */
    synchronized @Nullable Burst nextBurst(boolean mayBlock) {
        if (!isWriteDue() || (!mayBlock && (!inFlight.isEmpty() || queuedBytes >= FULL_BURST_BYTES))) {
            return null;
        }
        // Their callers have given up, and may since have sent later writes another way.
        queued.removeIf(Request::isDone);
        queuedBytes = 0;
        if (queued.isEmpty()) {
            return null;
        }
        Burst burst = new Burst(queued, System.nanoTime());
        queued = new ArrayList<>();
        inFlight.add(burst);
        writing = true;
        return burst;
    }

    synchronized boolean isWriteDue() {
        if (!open || writing || queued.isEmpty()) {
            return false;
        }
        Burst last = inFlight.peekLast();
        return last == null || queuedBytes >= FULL_BURST_BYTES || System.nanoTime() - last.sentAt > LONGEST_HOLD_NANOS;
    }

    /** Returns whether more is due already. */
    synchronized boolean wrote() {
        writing = false;
        return isWriteDue();
    }

    synchronized @Nullable Burst oldest() {
        return inFlight.peekFirst();
    }

    synchronized void oldestAnswered() {
        inFlight.removeFirst();
    }

    synchronized boolean startReadingAsCaller() {
        if (reading || !open) {
            return false;
        }
        reading = true;
        callerHasRead = true;
        return true;
    }

    /** Unless it is wanted, declines once after a caller has read: that caller is likely to come straight back. */
    synchronized boolean startReadingInBackground() {
        boolean start = !reading && (!callerHasRead || readerWanted);
        callerHasRead = false;
        readerWanted = false;
        reading |= start;
        return start;
    }

    /** Returns whether replies are still to come, for which somebody must take over. */
    synchronized boolean stopReading() {
        reading = false;
        return wantReader();
    }

    synchronized boolean stopReadingIfIdle() {
        reading = hasWork();
        return !reading;
    }

    /** Returns whether replies are to come with nobody reading, so that the background reader must be woken. */
    synchronized boolean wantReader() {
        readerWanted = !reading && hasWork();
        return readerWanted;
    }

    /** For the last reader, after closing: the requests that were written and not answered. */
    synchronized List<Request> takeSent() {
        List<Request> sent = new ArrayList<>();
        inFlight.forEach(burst -> sent.addAll(burst.requests.subList(burst.answered, burst.requests.size())));
        inFlight.clear();
        return sent;
    }

    synchronized List<Request> takeUnsent() {
        List<Request> unsent = queued;
        queued = new ArrayList<>();
        return unsent;
    }

    private boolean hasWork() {
        return !queued.isEmpty() || !inFlight.isEmpty();
    }
}
