package io.redjay.internal.redis;

import java.io.IOException;
import java.io.OutputStream;

/** Frames commands for a socket. It checks for room once per word, where Jedis's stream does so five times. */
final class CommandOutput {
    /** A mark, ten digits and two line ends. */
    private static final int FRAME_BYTES = 15;

    private final OutputStream socket;
    private final byte[] buffer;
    private int size;

    CommandOutput(OutputStream socket, int capacity) {
        this.socket = socket;
        this.buffer = new byte[capacity];
    }

    void write(byte[][] words) throws IOException {
        int at = header('*', words.length, room(size, 0));
        for (byte[] word : words) {
            at = header('$', word.length, room(at, word.length));
            if (word.length <= buffer.length - FRAME_BYTES) {
                System.arraycopy(word, 0, buffer, at, word.length);
                at += word.length;
            } else {
                socket.write(buffer, 0, at);
                socket.write(word);
                at = 0;
            }
            at = lineEnd(at);
        }
        size = at;
    }

    void flush() throws IOException {
        socket.write(buffer, 0, size);
        size = 0;
    }

    /** Returns where a word's frame begins. A word that cannot be buffered needs room for its frame alone. */
    private int room(int at, int wordLength) throws IOException {
        int longest = buffer.length - FRAME_BYTES;
        if (at + (wordLength <= longest ? wordLength : 0) <= longest) {
            return at;
        }
        socket.write(buffer, 0, at);
        return 0;
    }

    private int header(char mark, int number, int at) {
        int digits = 1;
        for (long bound = 10; number >= bound; bound *= 10) {
            digits++;
        }
        buffer[at] = (byte) mark;
        int rest = number;
        for (int place = digits; place > 0; place--) {
            buffer[at + place] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        return lineEnd(at + 1 + digits);
    }

    private int lineEnd(int at) {
        buffer[at] = '\r';
        buffer[at + 1] = '\n';
        return at + 2;
    }
}
