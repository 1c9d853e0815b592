package io.redjay.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * One command on its way to Redis, and then its outcome.
 *
 * <p>A command may have <i>riders</i>: harmless commands that follow it on the same connection. Only the command's own reply
 * decides whether the request is redirected or has failed, so a rider can never make a write run twice. Riders stay
 * behind when the command follows {@code ASK}.
 */
public class Request {
    /** Whether the command may be sent again when it is not known to have been applied. */
    public enum Retry {
        HARMLESS,
        NEVER
    }

    private static final AtomicReferenceFieldUpdater<Request, Object> OUTCOME =
            AtomicReferenceFieldUpdater.newUpdater(Request.class, Object.class, "outcome");
    private static final Set<String> TAKES_NO_WRITES = Set.of("OOM", "MISCONF", "NOREPLICAS");
    private static final Object NIL = new Object();
    private static final Command[] NO_RIDERS = {};
    private static final Command ASKING = Command.of("ASKING");

    final int slot;
    final @Nullable Route route;
    final Lane lane;
    final Retry retry;

    // One thread at a time owns these: they change hands under a connection's lock.
    Command command;
    Command[] riders = NO_RIDERS;
    boolean asking;
    int attempts;
    long deadline;

    @Nullable
    Waiter waiter;

    @Nullable
    Connection carrier;

    private int replyBytes;
    private volatile @Nullable Object outcome;

    /** A request for the primary that owns {@code slot}. */
    public Request(int slot, Lane lane, Retry retry, Command command) {
        this(slot, null, lane, retry, command);
    }

    /** A request that is harmless to repeat, and is never redirected. */
    public Request(Route route, Lane lane, Command command) {
        this(-1, route, lane, Retry.HARMLESS, command);
    }

    private Request(int slot, @Nullable Route route, Lane lane, Retry retry, Command command) {
        this.slot = slot;
        this.route = route;
        this.lane = lane;
        this.retry = retry;
        this.command = command;
    }

    protected final void carry(Command... more) {
        int known = riders.length;
        riders = Arrays.copyOf(riders, known + more.length);
        System.arraycopy(more, 0, riders, known, more.length);
    }

    /** Says that the reply will be large, so that few such are asked for at once. */
    public final void expectReplyOf(int bytes) {
        replyBytes = bytes;
    }

    /** Fails a request that has not been sent. A step may still name it, and passes it over. */
    public final void withhold(CacheException cause) {
        finish(cause);
    }

    /**
     * Sees each reply as it is read, in order with the connection's pushes. Index 0 is the command, and its riders
     * follow. Replies that come through {@code ASK} are not shown. Must not block.
     */
    protected void onReply(int index, @Nullable Object reply, Connection connection) {}

    /** The request will be sent again, so what {@link #onReply} saw is void. */
    protected void onResend() {}

    /** The request has its outcome. Must not block. */
    protected void onDone() {}

    public final int slot() {
        return slot;
    }

    /** Adds the slots of all its keys. */
    public void markSlots(BitSet slots) {
        slots.set(slot);
    }

    public final boolean isDone() {
        return outcome != null;
    }

    public final boolean succeeded() {
        Object seen = outcome;
        return seen != null && !(seen instanceof CacheException) && !(seen instanceof ErrorReply);
    }

    /** Whether Redis could not be reached in time. */
    public boolean wasUnanswered() {
        return outcome instanceof UnavailableException;
    }

    /** Whether a request that has timed out is still on its way, and may yet be applied. */
    public final boolean mayStillArrive() {
        Connection last = carrier;
        return last != null && !last.isClosed();
    }

    /** Whether Redis answered with this error code. */
    public final boolean failedWith(String code) {
        return outcome instanceof ErrorReply error && error.code().equals(code);
    }

    /** The reply. Failures are thrown anew, so that they carry the caller's stack. */
    public final @Nullable Object reply() {
        Object seen = outcome;
        return switch (seen) {
            case byte[] bytes -> bytes;
            case UnavailableException e -> throw new UnavailableException(String.valueOf(e.getMessage()), e.getCause());
            case CacheException e -> throw new CacheException(e.getMessage(), e.getCause());
            case ErrorReply error -> {
                String message = "Redis refused " + text(command.words()[0]) + ": " + error.message();
                throw TAKES_NO_WRITES.contains(error.code())
                        ? new UnavailableException(message, null)
                        : new CacheException(message);
            }
            case null, default -> seen == NIL ? null : seen;
        };
    }

    public final long number() {
        return number(reply());
    }

    public final List<?> list() {
        return list(reply());
    }

    public static long number(@Nullable Object reply) {
        return expect(Long.class, reply);
    }

    public static byte[] bytes(@Nullable Object reply) {
        return expect(byte[].class, reply);
    }

    public static String text(@Nullable Object reply) {
        return new String(bytes(reply), UTF_8);
    }

    public static List<?> list(@Nullable Object reply) {
        return expect(List.class, reply);
    }

    private static <T> T expect(Class<T> type, @Nullable Object reply) {
        if (!type.isInstance(reply)) {
            throw new CacheException("Redis sent " + reply + " in place of a " + type.getSimpleName());
        }
        return type.cast(reply);
    }

    /** Settles the request with a reply, an ErrorReply or a CacheException. The first outcome wins. */
    final void finish(@Nullable Object result) {
        if (OUTCOME.compareAndSet(this, null, result == null ? NIL : result)) {
            try {
                onDone();
            } finally {
                if (waiter != null) {
                    waiter.countDown();
                }
            }
        }
    }

    /** For a request that has not been written. */
    final boolean leaveIfDone() {
        boolean done = isDone();
        if (done) {
            carrier = null;
        }
        return done;
    }

    final @Nullable Object outcome() {
        return outcome;
    }

    void writeTo(CommandOutput out) throws IOException {
        if (asking) {
            out.write(ASKING);
            out.write(command.whenAsking());
        } else {
            out.write(command);
            for (Command rider : riders) {
                out.write(rider);
            }
        }
    }

    /** Whether this reply, counted from 0, is the one that redirects the request or becomes its outcome. */
    boolean isDecidedBy(int index) {
        return index == (asking ? 1 : 0);
    }

    /** Returns whether this was its last reply. */
    boolean take(int index, @Nullable Object reply, Connection connection) {
        if (!asking) {
            onReply(index, reply, connection);
        }
        return index == (asking ? 1 : riders.length);
    }

    /** May take the next replies from what the wire has buffered, short of the last. Returns the index of the one after. */
    int skim(int index, Wire wire) {
        return index;
    }

    long size() {
        long size = command.size() + replyBytes;
        for (Command rider : riders) {
            size += rider.size();
        }
        return size;
    }
}
