package io.redjay.internal.redis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection's unanswered requests, and whose turn it is to write and to read. Nothing here blocks or does I/O.
 *
 * <p>Requests wait in a queue while earlier ones are in flight, and then leave together as one burst. That is what
 * turns many callers' commands into one system call on each side.
 */
final class Pipeline {
    /** A server that can answer this fast is on this machine, where a round trip is mostly the cost of its calls. */
    private static final long SAME_MACHINE_NANOS = 80_000;
    /** Across a network, waiting for the last burst's answer would add up to a round trip to every call. */
    private static final long NETWORK_HOLD_NANOS = 100_000;

    /** A burst of this size gains nothing by growing. */
    private static final long FULL_BURST_BYTES = 16 * 1024;

    private static final int FULL_BURST_REQUESTS = 128;
    /** An idle socket takes this much without blocking. */
    private static final long UNBLOCKED_BYTES = 4 * 1024;
    /**
     * Beyond this much in flight, requests stay queued and their callers wait. So neither the server's buffers nor the
     * time to an answer grow with the number of callers, and an overload is not taken for an outage.
     */
    private static final long WINDOW_BYTES = 16 << 20;

    private static final long LARGEST_BURST_BYTES = WINDOW_BYTES / 4;
    private static final long BYTES_PER_REQUEST = 256;

    private static final long LONGEST_GATHERING_NANOS = 1_000_000;
    private static final long NANOS_LOST_PER_BURST = 20_000;

    /** Requests that left in one write. Only the reader touches {@code answered}. */
    static final class Burst {
        final List<Request> requests;
        final long sentAt;
        private final long weight;
        int answered;

        private Burst(List<Request> requests, long sentAt, long weight) {
            this.weight = weight;
            this.requests = requests;
            this.sentAt = sentAt;
        }
    }

    private final ArrayDeque<Burst> inFlight = new ArrayDeque<>();
    private List<Request> queued = new ArrayList<>();
    private long queuedBytes;
    private long weightInFlight;
    private int burstsWithoutGathering;
    private boolean crowded;
    private boolean sameMachine;
    private volatile boolean open;
    private boolean closed;
    private boolean writing;
    private volatile boolean reading;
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
     * Whether the writer should first let other threads run. When callers outnumber cores, those that the last burst
     * woke are waiting for one, and their next requests would each cost a write. {@link #gathered} must follow.
     */
    synchronized boolean startGathering() {
        boolean gather = crowded && isWriteDue() && inFlight.isEmpty() && !isFull();
        if (gather && burstsWithoutGathering > 0) {
            burstsWithoutGathering--;
            return false;
        }
        writing |= gather;
        return gather;
    }

    synchronized void gathered(long nanos) {
        writing = false;
        // Threads that compute, and keep the core, make gathering cost more than it saves.
        if (nanos > LONGEST_GATHERING_NANOS) {
            burstsWithoutGathering = (int) Math.min(1000, nanos / NANOS_LOST_PER_BURST);
        }
    }

    /**
     * The burst that should be written now, if any. Whoever gets one must write it and call {@link #wrote}. A request
     * that stays behind is written by the present writer, or by the reader when the last burst is answered.
     */
    synchronized @Nullable Burst nextBurst(boolean mayBlock) {
        if (!isWriteDue() || (!mayBlock && !suitsWriterInHaste())) {
            return null;
        }
        // Their callers have given up, and may since have sent later writes another way.
        queued.removeIf(Request::leaveIfDone);
        if (queued.isEmpty()) {
            queuedBytes = 0;
            return null;
        }
        crowded = queued.size() > 1;
        Burst burst = takeBurst();
        weightInFlight += burst.weight;
        inFlight.add(burst);
        writing = true;
        return burst;
    }

    /** In a crowd, one who must not block leaves the write to a worker, and meanwhile adds to the burst. */
    private boolean suitsWriterInHaste() {
        return inFlight.isEmpty() && !crowded && queuedBytes < UNBLOCKED_BYTES && !isFull();
    }

    private Burst takeBurst() {
        List<Request> taken = queued;
        long weight = queuedBytes + BYTES_PER_REQUEST * taken.size();
        queued = new ArrayList<>();
        queuedBytes = 0;
        if (weight > LARGEST_BURST_BYTES) {
            List<Request> all = taken;
            taken = new ArrayList<>();
            weight = 0;
            for (Request request : all) {
                if (weight < LARGEST_BURST_BYTES) {
                    taken.add(request);
                    weight += request.size() + BYTES_PER_REQUEST;
                } else {
                    queued.add(request);
                    queuedBytes += request.size();
                }
            }
        }
        return new Burst(taken, System.nanoTime(), weight);
    }

    synchronized boolean isWriteDue() {
        if (!open || writing || queued.isEmpty() || weightInFlight >= WINDOW_BYTES) {
            return false;
        }
        Burst last = inFlight.peekLast();
        return last == null || isFull() || (!sameMachine && System.nanoTime() - last.sentAt > NETWORK_HOLD_NANOS);
    }

    /** Returns whether more is due already. */
    synchronized boolean wrote() {
        writing = false;
        return isWriteDue();
    }

    synchronized @Nullable Burst oldest() {
        return inFlight.peekFirst();
    }

    /** Returns how long the answer took. */
    synchronized long oldestAnswered() {
        Burst answered = inFlight.removeFirst();
        weightInFlight -= answered.weight;
        long nanos = System.nanoTime() - answered.sentAt;
        sameMachine = sameMachine || nanos < SAME_MACHINE_NANOS;
        return nanos;
    }

    boolean lacksReader() {
        return open && !reading;
    }

    /** A caller that is turned away at its last try relies on the reader from now on. */
    synchronized boolean startReadingAsCaller(boolean lastTry) {
        if (reading || !open) {
            readerWanted |= lastTry;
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
        reading |= start;
        return start;
    }

    /** Returns whether the background reader must be woken, because somebody relies on there being a reader. */
    synchronized boolean stopReading() {
        reading = false;
        readerWanted &= hasWork();
        return readerWanted;
    }

    synchronized boolean stopReadingIfIdle() {
        if (!hasWork()) {
            stopReading();
        }
        return !reading;
    }

    /** For a sender that will not read. Returns whether the background reader must be woken. */
    synchronized boolean wantReader() {
        readerWanted = true;
        return !reading;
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

    private boolean isFull() {
        return queuedBytes >= FULL_BURST_BYTES || queued.size() >= FULL_BURST_REQUESTS;
    }

    private boolean hasWork() {
        return !queued.isEmpty() || !inFlight.isEmpty();
    }
}
