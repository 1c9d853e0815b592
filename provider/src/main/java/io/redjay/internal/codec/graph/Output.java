package io.redjay.internal.codec.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.HeapSize;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A buffer that grows up to a limit. After one large write it is exactly full, and is handed over without a copy. */
public class Output extends OutputStream {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long HIGH_BITS = 0x8080808080808080L;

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
        if (length > buffer.length && length <= limit - size) {
            // The JIT does not zero an array that is filled right after it is made.
            byte[] grown = new byte[size + length];
            System.arraycopy(bytes, offset, grown, size, length);
            System.arraycopy(buffer, 0, grown, 0, size);
            buffer = grown;
        } else {
            reserve(length);
            System.arraycopy(bytes, offset, buffer, size, length);
        }
        size += length;
    }

    /** Writes seven bits to a byte, lowest first. */
    public final void writeUnsigned(long value) {
        reserve(sizeOfUnsigned(value));
        int at = size;
        long rest = value;
        for (; (rest & -128L) != 0; rest >>>= 7) {
            buffer[at++] = (byte) (rest | 0x80);
        }
        buffer[at] = (byte) rest;
        size = at + 1;
    }

    static int sizeOfUnsigned(long value) {
        return (Long.SIZE - Long.numberOfLeadingZeros(value | 1) + 6) / 7;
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
        boolean latin1 = HeapSize.isLatin1(text);
        if (latin1 && writeAscii(text)) {
            return;
        }
        if (!latin1 && hasLoneSurrogate(text)) {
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

    /** Spares a string of Latin-1 its own array. Writes nothing, and returns false, unless it is ASCII. */
    @SuppressWarnings("deprecation") // it takes each character's low byte, which is all that these have
    private boolean writeAscii(String text) {
        int start = size;
        writeUnsigned(2L * text.length());
        reserve(text.length());
        text.getBytes(0, text.length(), buffer, size);
        int end = size + text.length();
        long all = 0;
        int at = size;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            all |= (long) LONG.get(buffer, at);
        }
        for (; at < end; at++) {
            all |= buffer[at];
        }
        boolean ascii = (all & HIGH_BITS) == 0;
        size = ascii ? end : start;
        return ascii;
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
