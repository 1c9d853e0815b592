package io.redjay.internal.redis;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.PushConsumerChain;
import redis.clients.jedis.PushConsumerChainImpl;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.IOUtils;
import redis.clients.jedis.util.RedisInputStream;
import redis.clients.jedis.util.RedisOutputStream;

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
    private final RedisOutputStream out;

    Wire(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(0);
        in = new Input(socket.getInputStream());
        out = new RedisOutputStream(socket.getOutputStream(), BUFFER_SIZE);
    }

    void write(Command command) throws IOException {
        byte[][] words = command.words();
        out.write(Protocol.ASTERISK_BYTE);
        out.writeIntCrLf(words.length);
        for (byte[] word : words) {
            out.write(Protocol.DOLLAR_BYTE);
            out.writeIntCrLf(word.length);
            out.write(word);
            out.writeCrLf();
        }
    }

    void flush() throws IOException {
        out.flush();
    }

    boolean hasBufferedInput() {
        return in.hasBuffered();
    }

    /** Waits for the start of a message. A time-out is safe only here: within a message it would lose our place. */
    boolean awaitInput(int millis) throws IOException {
        if (in.hasBuffered()) {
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
        if (in.skipOk()) {
            return OK;
        }
        try {
            return Protocol.read(in, RETURN_PUSHES);
        } catch (JedisDataException e) {
            return new ErrorReply(String.valueOf(e.getMessage()));
        }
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
