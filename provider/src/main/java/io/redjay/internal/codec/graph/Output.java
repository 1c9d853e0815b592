package io.redjay.internal.codec.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A buffer that grows up to a limit. After one large write it is exactly full, and is handed over without a copy. */
public class Output extends OutputStream {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    /** Its length takes one byte. */
    private static final int SHORT_TEXT = 32;

    private final int limit;
    private byte[] buffer;
    private int size;

    public Output(int capacity, long limit) {
        this.limit = (int) Math.min(limit, MAX_ARRAY);
        this.buffer = new byte[Math.min(capacity, this.limit)];
    }

    @Override
    public final void write(int value) {
        reserve(1);
        buffer[size++] = (byte) value;
    }

    @Override
    public final void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public final void write(byte[] bytes, int offset, int length) {
        reserve(length);
        System.arraycopy(bytes, offset, buffer, size, length);
        size += length;
    }

    /** Writes seven bits to a byte, lowest first. */
    public final void writeUnsigned(long value) {
        reserve((Long.SIZE - Long.numberOfLeadingZeros(value | 1) + 6) / 7);
        int at = size;
        long rest = value;
        for (; (rest & -128L) != 0; rest >>>= 7) {
            buffer[at++] = (byte) (rest | 0x80);
        }
        buffer[at] = (byte) rest;
        size = at + 1;
    }

    /** Writes bytes after their count. */
    public final void writeBlock(byte[] bytes) {
        writeUnsigned(bytes.length);
        write(bytes);
    }

    /** Returns the bytes written. The buffer must not be used afterwards. */
    public final byte[] finish() {
        return size == buffer.length ? buffer : Arrays.copyOf(buffer, size);
    }

    final void writeSigned(long value) {
        writeUnsigned((value << 1) ^ (value >> 63));
    }

    final void writeFixed(long value) {
        claim(Long.BYTES).putLong(value);
    }

    final void writeString(String text) {
        if (text.length() <= SHORT_TEXT && writeAscii(text)) {
            return;
        }
        if (hasLoneSurrogate(text)) {
            // UTF-8 would turn it into a question mark.
            writeUnsigned(4L * text.length() + 1);
            claim(2L * text.length()).asCharBuffer().put(text);
        } else {
            byte[] bytes = text.getBytes(UTF_8);
            writeUnsigned(2L * bytes.length);
            write(bytes);
        }
    }

    /** Returns the next bytes, for the caller to fill. */
    final ByteBuffer claim(long length) {
        reserve(length);
        size += (int) length;
        return ByteBuffer.wrap(buffer, size - (int) length, (int) length);
    }

    /** Spares a short string its own array. Writes nothing, and returns false, unless it is ASCII. */
    private boolean writeAscii(String text) {
        reserve(1L + text.length());
        int all = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            all |= c;
            buffer[size + 1 + i] = (byte) c;
        }
        if (all >= 0x80) {
            return false;
        }
        buffer[size] = (byte) (2 * text.length());
        size += 1 + text.length();
        return true;
    }

    private void reserve(long length) {
        if (length > buffer.length - size) {
            grow(size + length);
        }
    }

    private void grow(long needed) {
        if (needed > limit) {
            throw tooLarge(limit);
        }
        buffer = Arrays.copyOf(buffer, (int) Math.min(limit, Math.max(needed, 2L * buffer.length)));
    }

    /** Returns the refusal of a value that passes the limit. */
    public static CodecException tooLarge(long limit) {
        return new CodecException("it takes more than max-value-size (" + limit + " bytes); raise that, or store less");
    }

    private static boolean hasLoneSurrogate(String text) {
        if (HeapSize.isLatin1(text)) {
            return false;
        }
        int i = 0;
        while (i < text.length()) {
            char c = text.charAt(i++);
            if (Character.isSurrogate(c)
                    && (Character.isLowSurrogate(c)
                            || i == text.length()
                            || !Character.isLowSurrogate(text.charAt(i++)))) {
                return true;
            }
        }
        return false;
    }
}
