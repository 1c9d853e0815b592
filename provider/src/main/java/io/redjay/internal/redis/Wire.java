package io.redjay.internal.redis;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.PushConsumerChain;
import redis.clients.jedis.PushConsumerChainImpl;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.IOUtils;
import redis.clients.jedis.util.RedisInputStream;

/**
 * RESP3 over one socket, for one reader and one writer at a time. Jedis marks its push API as experimental, so it is
 * used here alone. Reads and writes have no time-out of their own: closing the wire ends them.
 */
final class Wire implements AutoCloseable {
    private static final int BUFFER_SIZE = 32 * 1024;
    private static final PushConsumerChain RETURN_PUSHES = PushConsumerChainImpl.of(push -> {
        push.propagate();
        return push;
    });

    private static final byte[] OK = Command.word("OK");

    private final Socket socket;
    private final Input in;
    private final CommandOutput out;
    private final Polling polling = new Polling();

    Wire(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(0);
        in = new Input(socket.getInputStream());
        out = new CommandOutput(socket.getOutputStream(), BUFFER_SIZE);
    }

    void write(Command command) throws IOException {
        out.write(command);
    }

    void write(Request request) throws IOException {
        request.writeTo(out);
    }

    void flush() throws IOException {
        out.flush();
    }

    boolean hasBufferedInput() {
        return in.hasBuffered();
    }

    /** Whether the last read from the socket brought so little that no more can have been waiting. */
    boolean isTrickling() {
        return in.lastReadWasShort();
    }

    /** Waits for the start of a message. A time-out is safe only here: within a message it would lose our place. */
    boolean awaitInput(int millis, boolean mayPoll) throws IOException {
        if (in.hasBuffered() || (mayPoll && polling.until(in::hasArrived))) {
            return true;
        }
        socket.setSoTimeout(millis);
        try {
            nextIsPush();
            return true;
        } catch (JedisConnectionException e) {
            if (e.getCause() instanceof SocketTimeoutException) {
                return false;
            }
            throw e;
        } finally {
            socket.setSoTimeout(0);
        }
    }

    boolean nextIsPush() {
        return in.peek(Protocol.GREATER_THAN_BYTE);
    }

    /** The next reply or push: bytes, a number, a list, an {@link ErrorReply} or null. */
    @Nullable
    Object read() {
        Object simple = takeBuffered();
        if (simple != null) {
            return simple;
        } else if (in.peek(Protocol.ASTERISK_BYTE)) {
            return readArray();
        }
        try {
            return Protocol.read(in, RETURN_PUSHES);
        } catch (JedisDataException e) {
            return new ErrorReply(String.valueOf(e.getMessage()));
        }
    }

    /** Null, taking nothing, unless the next message is bytes or a digit, and all here. */
    @Nullable
    Object takeBuffered() {
        if (in.skipOk()) {
            return OK;
        }
        byte[] value = in.takeBufferedValue();
        return value != null ? value : in.takeDigit();
    }

    private List<@Nullable Object> readArray() {
        in.readByte();
        int size = in.readIntCrLf();
        List<@Nullable Object> items = new ArrayList<>(Math.clamp(size, 0, BUFFER_SIZE));
        while (items.size() < size) {
            items.add(read());
        }
        return items;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(socket);
    }

    private static final class Input extends RedisInputStream {
        Input(InputStream socket) {
            super(socket, BUFFER_SIZE);
        }

        boolean hasBuffered() {
            return count < limit;
        }

        boolean hasArrived() {
            try {
                return available() > 0;
            } catch (IOException e) {
                throw new JedisConnectionException(e);
            }
        }

        boolean lastReadWasShort() {
            return limit < BUFFER_SIZE / 4;
        }

        /** The reply to nearly every write. */
        boolean skipOk() {
            boolean ok = limit - count >= 5
                    && buf[count] == '+'
                    && buf[count + 1] == 'O'
                    && buf[count + 2] == 'K'
                    && buf[count + 3] == '\r';
            count += ok ? 5 : 0;
            return ok;
        }

        /** The reply to nearly every removal. Null, taking nothing, if the next message is another. */
        @Nullable
        Long takeDigit() {
            if (limit - count < 4 || buf[count] != Protocol.COLON_BYTE || buf[count + 2] != '\r') {
                return null;
            }
            count += 4;
            return (long) (buf[count - 3] - '0');
        }

        /** The reply to nearly every read. Null, taking nothing, if the next message is another or not all here. */
        byte @Nullable [] takeBufferedValue() {
            int at = count;
            if (at >= limit || buf[at++] != Protocol.DOLLAR_BYTE) {
                return null;
            }
            int length = 0;
            while (at < limit && buf[at] >= '0' && length < BUFFER_SIZE) {
                length = 10 * length + buf[at++] - '0';
            }
            int end = at + 2 + length;
            if (end + 2 > limit || buf[at] != '\r') {
                return null;
            }
            count = end + 2;
            return Arrays.copyOfRange(buf, at + 2, end);
        }

        /** Reads the body of a large value straight into its array. */
        @Override
        public int read(byte[] target, int offset, int length) {
            if (hasBuffered() || length < BUFFER_SIZE) {
                return super.read(target, offset, length);
            }
            try {
                return in.read(target, offset, length);
            } catch (IOException e) {
                throw new JedisConnectionException(e);
            }
        }
    }
}
