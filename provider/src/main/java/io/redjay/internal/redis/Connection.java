package io.redjay.internal.redis;

import io.redjay.internal.redis.Pipeline.Burst;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * One RESP3 connection that many callers share. It takes requests at once, and connects on its own thread. It is never
 * reopened, so whatever was tracked on it ends with it.
 *
 * <p>A hand-off between threads would halve a lone caller's speed, so a caller writes its own command and, if nobody
 * else is reading, reads its own reply. The connection's thread reads whenever several callers are waiting, and after
 * a millisecond in which no caller has read, so pushes never lie unread for long.
 *
 * <p>Replies are matched to requests by order alone, and a request keeps its place until its reply has been read, even
 * if its caller has left. I/O that stalls is ended by {@link #closeIfStalled}.
 */
public final class Connection extends Route {
    private static final long LINGER_NANOS = 1_000_000;
    /** How long a caller waits for input before it leaves the socket and waits where its deadline can end the wait. */
    private static final int CALLER_PATIENCE_MILLIS = 10;

    private static final Command ASKING = Command.of("ASKING");

    private final Node node;
    private final Lane lane;
    private final Router router;
    private final Thread thread;
    private final Pipeline pipeline = new Pipeline();
    private final AtomicBoolean writerSummoned = new AtomicBoolean();
    private final long createdAt = System.nanoTime();

    private volatile PushListener listener = PushListener.DEAF;
    private volatile @Nullable Wire wire;
    private volatile @Nullable Handshake handshake;
    private volatile @Nullable CacheException failure;

    // The reader's place.
    private @Nullable Burst burst;
    private int replyIndex;
    private @Nullable Object commandReply;

    Connection(Node node, Lane lane, Router router) {
        this.node = node;
        this.lane = lane;
        this.router = router;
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
        if (request.isDone() || !pipeline.startReadingAsCaller()) {
            return;
        }
        try {
            Wire open = wire();
            while (request.carrier == this && open.awaitInput(CALLER_PATIENCE_MILLIS)) {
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

    /** Closes the connection if the handshake, or any request, has gone unanswered for the whole time-out. */
    void closeIfStalled(long now) {
        Burst oldest = pipeline.oldest();
        long waitingSince = handshake == null ? createdAt : oldest == null ? now : oldest.sentAt;
        if (!isClosed() && now - waitingSince > router.timeout().toNanos()) {
            UnavailableException timedOut = router.timedOut(node);
            // One value may be too large for the network, which says nothing about the server.
            if (lane != Lane.BULK || handshake == null) {
                node.down(timedOut);
            }
            close(timedOut);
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

    private void release(CacheException cause) {
        listener.closed();
        failure = cause;
        closeWire();
        LockSupport.unpark(thread);
    }

    private void closeWire() {
        Wire open = wire;
        if (open != null) {
            open.close();
        }
    }

    private void broke(Throwable cause) {
        close(new UnavailableException("The connection to Redis at " + node + " was lost", cause));
    }

    private void run() {
        if (connect()) {
            write(true);
            while (!isClosed()) {
                if (pipeline.startReadingInBackground()) {
                    readWhileBusy();
                }
                LockSupport.parkNanos(this, LINGER_NANOS);
            }
        }
        // Only the last reader knows which requests were answered.
        while (!isClosed() || !pipeline.startReadingInBackground()) {
            LockSupport.parkNanos(this, LINGER_NANOS);
        }
        closeWire();
        CacheException cause = Objects.requireNonNull(failure);
        pipeline.takeSent().forEach(request -> router.lost(request, true, cause));
        pipeline.takeUnsent().forEach(request -> router.lost(request, false, cause));
    }

    private boolean connect() {
        try {
            Wire opened =
                    new Wire(Sockets.connect(node.address(), router.settings().tls(), router.timeout()));
            wire = opened;
            if (isClosed()) {
                return false;
            }
            Handshake done = Handshake.perform(opened, node.address(), router.settings(), lane);
            if (node.isDown()) {
                done.checkReadiness(opened, node.address());
            }
            handshake = done;
            node.up(done);
            pipeline.open();
            return true;
        } catch (IOException | RuntimeException | Error e) {
            CacheException cause = e instanceof CacheException refusal ? refusal : Handshake.failure(node.address(), e);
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
                // After pushes alone no caller is about, and a pause would only delay the next one.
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
        if (takeReply(request, message)) {
            boolean burstAnswered = ++current.answered == current.requests.size();
            request.carrier = null;
            router.answered(request, commandReply, node);
            commandReply = null;
            if (burstAnswered) {
                burst = null;
                pipeline.oldestAnswered();
                write(true);
            }
        }
        return true;
    }

    /** Returns whether this was the request's last reply. */
    private boolean takeReply(Request request, @Nullable Object reply) {
        int index = replyIndex++;
        if (index == (request.asking ? 1 : 0)) {
            commandReply = reply;
        }
        if (!request.asking) {
            request.onReply(index, reply, this);
        }
        boolean last = index == (request.asking ? 1 : request.riders.length);
        if (last) {
            replyIndex = 0;
        }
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
                if (request.asking) {
                    open.write(ASKING);
                    open.write(request.command.whenAsking());
                } else {
                    open.write(request.command);
                    for (Command rider : request.riders) {
                        open.write(rider);
                    }
                }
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
