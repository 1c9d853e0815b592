package io.redjay.internal.redis;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Frames commands for a socket. It checks for room once per word, where Jedis's stream does so five times. */
final class CommandOutput implements Batch.Words<IOException> {
    /** A mark, ten digits and two line ends. */
    private static final int FRAME_BYTES = 15;

    private static final VarHandle EIGHT_BYTES = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    private static final VarHandle TWO_BYTES = MethodHandles.byteArrayViewVarHandle(char[].class, LITTLE_ENDIAN);
    private static final char LINE_END = '\r' | '\n' << Byte.SIZE;

    /** For each small number a gap for the mark, its digits and the line end, which one store writes. */
    private static final long[] SHORT_HEADERS =
            IntStream.range(0, 2048).mapToLong(CommandOutput::shortHeader).toArray();

    private final OutputStream socket;
    private final byte[] buffer;
    private int size;

    CommandOutput(OutputStream socket, int capacity) {
        this.socket = socket;
        this.buffer = new byte[capacity];
    }

    void write(Command command) throws IOException {
        byte[][] words = command.words();
        begin(words.length);
        for (byte[] word : words) {
            write(word);
        }
    }

    /** Starts a command, whose words must follow. */
    void begin(int words) throws IOException {
        size = header('*', words, room(0));
    }

    /** The same for a command that is begun many times, with the result of {@link #opening}. */
    void begin(byte[] opening) throws IOException {
        System.arraycopy(opening, 0, buffer, room(opening.length), opening.length);
        size += opening.length;
    }

    /** A command up to its first argument. */
    static byte[] opening(String verb, int arguments) {
        return Command.word("*" + (1 + arguments) + "\r\n$" + verb.length() + "\r\n" + verb + "\r\n");
    }

    @Override
    public void write(byte[] word) throws IOException {
        int at = header('$', word.length, room(word.length));
        if (word.length <= buffer.length - FRAME_BYTES) {
            System.arraycopy(word, 0, buffer, at, word.length);
            at += word.length;
        } else {
            socket.write(buffer, 0, at);
            socket.write(word);
            at = 0;
        }
        size = lineEnd(at);
    }

    void flush() throws IOException {
        socket.write(buffer, 0, size);
        size = 0;
    }

    /** Returns where a word's frame begins. A word that cannot be buffered needs room for its frame alone. */
    private int room(int wordLength) throws IOException {
        int longest = buffer.length - FRAME_BYTES;
        if (size + (wordLength <= longest ? wordLength : 0) > longest) {
            flush();
        }
        return size;
    }

    private int header(char mark, int number, int at) {
        if (number >= SHORT_HEADERS.length) {
            byte[] text = Command.word(mark + (number + "\r\n"));
            System.arraycopy(text, 0, buffer, at, text.length);
            return at + text.length;
        }
        long header = SHORT_HEADERS[number];
        EIGHT_BYTES.set(buffer, at, header | mark);
        return at + Long.BYTES - Long.numberOfLeadingZeros(header) / Byte.SIZE;
    }

    private int lineEnd(int at) {
        TWO_BYTES.set(buffer, at, LINE_END);
        return at + 2;
    }

    private static long shortHeader(int number) {
        return (long) EIGHT_BYTES.get(Arrays.copyOf(Command.word("\0" + number + "\r\n"), Long.BYTES), 0);
    }
}
