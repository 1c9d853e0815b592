package io.redjay.internal.redis;

import io.redjay.internal.redis.Pipeline.Burst;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * One RESP3 connection that many callers share. It takes requests at once, and connects on its own thread. It is never
 * reopened, so whatever was tracked on it ends with it.
 *
 * <p>A hand-off between threads would halve a lone caller's speed, so a caller writes its own command and, if nobody
 * else is reading, reads its own reply. The connection's thread reads for callers that sleep, and after a
 * millisecond in which no caller has read, so pushes never lie unread for long.
 *
 * <p>Replies are matched to requests by order alone, and a request keeps its place until its reply has been read, even
 * if its caller has left. I/O that stalls is ended by {@link #check}.
 */
public final class Connection extends Route {
    private static final long LINGER_NANOS = 1_000_000;
    /** Where no push can come, the thread reads only to notice that the server has gone. */
    private static final long DEAF_LINGER_NANOS = 10_000_000;
    /** How long a caller waits for input before it leaves the socket and waits where its deadline can end the wait. */
    private static final int CALLER_PATIENCE_MILLIS = 10;

    private final Node node;
    private final Lane lane;
    private final Router router;
    private final Dialer dialer;
    private final Thread thread;
    private final Pipeline pipeline = new Pipeline();
    private final Polling polling = new Polling();
    private final AtomicBoolean writerSummoned = new AtomicBoolean();
    private final AtomicBoolean listenerDismissed = new AtomicBoolean();
    private final long createdAt = System.nanoTime();

    private volatile PushListener listener = PushListener.DEAF;
    private volatile @Nullable Wire wire;
    private volatile @Nullable Handshake handshake;
    private volatile @Nullable Renewal renewal;
    private volatile @Nullable CacheException failure;

    // The reader's place.
    private @Nullable Burst burst;
    private int replyIndex;
    private @Nullable Object commandReply;

    Connection(Node node, Lane lane, Router router) {
        this.node = node;
        this.lane = lane;
        this.router = router;
        this.dialer = new Dialer(node, router);
        this.thread = router.threads().create("io-" + node + "-" + lane, this::run);
    }

    void start(PushListener listener) {
        this.listener = listener;
        thread.start();
    }

    public PushListener listener() {
        return listener;
    }

    /** Null until the server has accepted us. No request is written before that. */
    public @Nullable ServerInfo server() {
        Handshake done = handshake;
        return done == null ? null : done.server();
    }

    public boolean isTracking() {
        Handshake done = handshake;
        return lane == Lane.TRACKED && done != null && done.trackingRefusal() == null;
    }

    public boolean isClosed() {
        return failure != null;
    }

    Node node() {
        return node;
    }

    @Nullable
    InetAddress peer() {
        return dialer.peer();
    }

    @Override
    Connection connection(Lane ignored) {
        CacheException cause = failure;
        if (cause != null) {
            throw cause;
        }
        return this;
    }

    /** Queues requests, and writes them if that is due. Returns false, and takes nothing, if this is closed. */
    boolean send(List<? extends Request> requests, boolean mayBlock) {
        long bytes = 0;
        for (Request request : requests) {
            request.carrier = this;
            bytes += request.size();
        }
        if (!pipeline.add(requests, bytes)) {
            return false;
        }
        write(mayBlock);
        if (!mayBlock && pipeline.wantReader()) {
            LockSupport.unpark(thread);
        }
        return true;
    }

    /** Reads on the calling thread until {@code request} is answered, unless somebody else is reading. */
    void readUntilAnswered(Request request) {
        if (!becomeReaderFor(request)) {
            return;
        }
        try {
            Wire open = wire();
            // Bulk work keeps the servers busy for long, and they may need this core.
            while (request.carrier == this && open.awaitInput(CALLER_PATIENCE_MILLIS, lane != Lane.BULK)) {
                readMessage(open);
            }
            while (open.hasBufferedInput()) {
                readMessage(open);
            }
        } catch (IOException | RuntimeException | Error e) {
            broke(e);
        } finally {
            if (pipeline.stopReading() || (request.carrier == this && pipeline.wantReader())) {
                LockSupport.unpark(thread);
            }
        }
    }

    /** Waits a moment for the present reader to answer the request or to leave, which spares a hand-off. */
    private boolean becomeReaderFor(Request request) {
        BooleanSupplier worthALook = () -> request.isDone() || pipeline.lacksReader();
        while (worthALook.getAsBoolean() || polling.until(worthALook)) {
            if (request.isDone()) {
                return false;
            } else if (pipeline.startReadingAsCaller(false)) {
                return true;
            }
        }
        return pipeline.startReadingAsCaller(true);
    }

    /** How long the handshake, or the oldest request, has gone unanswered. */
    long unansweredNanos(long now) {
        Burst oldest = pipeline.oldest();
        return isClosed() ? 0 : now - (handshake == null ? createdAt : oldest == null ? now : oldest.sentAt);
    }

    /** Closes the connection after a whole time-out without an answer, and keeps its credentials current. */
    void check(long now) {
        Renewal signedIn = renewal;
        if (unansweredNanos(now) > router.timeout().toNanos()) {
            UnavailableException timedOut = dialer.timedOut();
            // One value may be too large for the network, which says nothing about the server.
            if (lane != Lane.BULK || handshake == null || node.isInDoubt(now)) {
                node.down(timedOut);
            }
            close(timedOut);
        } else if (signedIn != null && !isClosed()) {
            signedIn.check(now);
        }
    }

    boolean closeIfIdle() {
        if (pipeline.closeIfIdle()) {
            release(new UnavailableException("Redis at " + node + " is no longer in use", null));
        }
        return isClosed();
    }

    public void close(CacheException cause) {
        if (pipeline.close()) {
            release(cause);
        }
    }

    /** Tells the listener that the connection has ended, which it may not have done yet for requests in flight. */
    void dismissListener() {
        if (listenerDismissed.compareAndSet(false, true)) {
            listener.closed();
        }
    }

    private void release(CacheException cause) {
        dismissListener();
        failure = cause;
        dialer.hangUp();
        LockSupport.unpark(thread);
    }

    private void broke(Throwable cause) {
        close(new UnavailableException("The connection to Redis at " + node + " was lost", cause));
    }

    @SuppressWarnings("ReferenceEquality") // a sentinel
    private void run() {
        if (connect()) {
            write(true);
            while (!isClosed()) {
                if (pipeline.startReadingInBackground()) {
                    readWhileBusy();
                }
                LockSupport.parkNanos(this, listener == PushListener.DEAF ? DEAF_LINGER_NANOS : LINGER_NANOS);
            }
        }
        // Only the last reader knows which requests were answered.
        while (!isClosed() || !pipeline.startReadingInBackground()) {
            LockSupport.parkNanos(this, LINGER_NANOS);
        }
        CacheException cause = Objects.requireNonNull(failure);
        pipeline.takeSent().forEach(request -> router.retries().lost(request, true, cause));
        pipeline.takeUnsent().forEach(request -> router.retries().lost(request, false, cause));
        // Only here, with the TCP socket gone, can closing the TLS layer not block.
        Wire open = wire;
        if (open != null) {
            open.close();
        }
    }

    private boolean connect() {
        try {
            Dialer.Dialed dialed = dialer.dial(lane);
            wire = dialed.wire();
            handshake = dialed.handshake();
            renewal = new Renewal(this, router, dialed.handshake().credentials());
            node.up(dialed.handshake());
            pipeline.open();
            return true;
        } catch (CacheException cause) {
            if (!isClosed()) {
                node.down(cause);
            }
            close(cause);
            return false;
        }
    }

    private void readWhileBusy() {
        try {
            Wire open = wire();
            boolean answered;
            do {
                answered = readMessage(open);
                while (open.hasBufferedInput()) {
                    answered |= readMessage(open);
                }
                if (!answered && listener.isPatient() && open.isTrickling() && pipeline.oldest() == null) {
                    LockSupport.parkNanos(this, LINGER_NANOS);
                }
                // After pushes alone no caller is about, so nobody else would read the next one.
            } while (!answered || !pipeline.stopReadingIfIdle());
        } catch (RuntimeException | Error e) {
            broke(e);
            pipeline.stopReading();
        }
    }

    /** Returns whether the message was a reply. */
    private boolean readMessage(Wire open) {
        boolean push = open.nextIsPush();
        Object message = open.read();
        if (push && Pushes.deliver(Request.list(message), listener)) {
            return false;
        }
        Burst current = burst != null ? burst : pipeline.oldest();
        if (current == null) {
            throw new CacheException("Redis sent a reply that nobody asked for: " + message);
        }
        burst = current;
        Request request = current.requests.get(current.answered);
        if (takeReply(request, message, open)) {
            boolean burstAnswered = ++current.answered == current.requests.size();
            request.carrier = null;
            router.retries().answered(request, commandReply, this);
            commandReply = null;
            if (burstAnswered) {
                burst = null;
                long nanos = pipeline.oldestAnswered();
                // A large value or a scan says little about the server, and a Sentinel nothing.
                if (lane != Lane.BULK && !node.isSentinel()) {
                    router.latencies().record(current.sentAt, nanos);
                }
                write(true);
            }
        }
        return true;
    }

    /** Returns whether this was the request's last reply. */
    private boolean takeReply(Request request, @Nullable Object reply, Wire open) {
        int index = replyIndex++;
        if (request.isDecidedBy(index)) {
            commandReply = reply;
        }
        boolean last = request.take(index, reply, this);
        replyIndex = last ? 0 : request.skim(replyIndex, open);
        return last;
    }

    @SuppressWarnings("ThreadPriorityCheck") // only the size of the burst depends on the scheduler
    private void write(boolean mayBlock) {
        if (mayBlock && pipeline.startGathering()) {
            long start = System.nanoTime();
            Thread.yield();
            pipeline.gathered(System.nanoTime() - start);
        }
        Burst next = pipeline.nextBurst(mayBlock);
        boolean more;
        if (next == null) {
            more = !mayBlock && pipeline.isWriteDue();
        } else {
            writeBurst(next);
            more = pipeline.wrote();
        }
        // A worker takes over, so that no caller or reader is kept writing for the others.
        if (more && writerSummoned.compareAndSet(false, true)) {
            router.threads().execute(() -> {
                writerSummoned.set(false);
                write(true);
            });
        }
    }

    private void writeBurst(Burst next) {
        try {
            Wire open = wire();
            for (Request request : next.requests) {
                open.write(request);
            }
            open.flush();
        } catch (IOException | RuntimeException | Error e) {
            broke(e);
        }
    }

    private Wire wire() {
        return Objects.requireNonNull(wire);
    }

    @Override
    public String toString() {
        return node.toString();
    }
}
