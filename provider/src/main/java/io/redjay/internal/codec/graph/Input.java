package io.redjay.internal.codec.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.internal.codec.types.CodecException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Reads what {@link Output} wrote, and checks each length against the bytes that are really there. */
public class Input {
    private static final char REPLACEMENT = 0xFFFD;

    private final byte[] buffer;
    private int position;

    public Input(byte[] buffer, int position) {
        this.buffer = buffer;
        this.position = position;
    }

    public final int position() {
        return position;
    }

    public final long readUnsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw CodecException.corrupt();
    }

    /** Reads bytes after their count. */
    public final byte[] readBlock() {
        int start = skip(readUnsigned());
        return Arrays.copyOfRange(buffer, start, position);
    }

    /** Throws unless every byte has been read. */
    public final void finish() {
        if (position != buffer.length) {
            throw CodecException.corrupt();
        }
    }

    final int readByte() {
        if (position >= buffer.length) {
            throw CodecException.corrupt();
        }
        return buffer[position++] & 0xFF;
    }

    final long readSigned() {
        long value = readUnsigned();
        return (value >>> 1) ^ -(value & 1);
    }

    final int readInt() {
        return Math.toIntExact(readSigned());
    }

    final long readFixed() {
        return take(Long.BYTES).getLong();
    }

    final String readString() {
        long header = readUnsigned();
        if ((header & 1) != 0) {
            return take(header >>> 1).asCharBuffer().toString();
        }
        int start = skip(header >>> 1);
        String text = new String(buffer, start, position - start, UTF_8);
        // The fast decoder hides malformed bytes behind this character; the strict one tells them from a real one.
        if (text.indexOf(REPLACEMENT) >= 0) {
            try {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(buffer, start, position - start));
            } catch (CharacterCodingException e) {
                throw CodecException.corrupt();
            }
        }
        return text;
    }

    final void skipString() {
        skip(readUnsigned() >>> 1);
    }

    final ByteBuffer take(long length) {
        return ByteBuffer.wrap(buffer, skip(length), (int) length);
    }

    private int skip(long length) {
        if (length < 0 || length > buffer.length - position) {
            throw CodecException.corrupt();
        }
        position += (int) length;
        return position - (int) length;
    }
}
