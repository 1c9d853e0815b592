package io.redjay.internal.codec;

import io.redjay.internal.codec.types.CodecException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The LZ4 block format, eight bytes at a time.
 *
 * <p>The fast modes of the LZ4 libraries make the JVM print warnings, for {@code Unsafe} or for native access, and
 * their safe mode moves single bytes. Every access here is bounds-checked by the JVM.
 */
final class Lz4 {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int MIN_MATCH = 4;
    private static final int MAX_DISTANCE = 0xFFFF;
    /** A length that fills its half of the token goes on in further bytes. */
    private static final int LONG_RUN = 15;
    /** The format keeps matches away from the end of a block. */
    private static final int LAST_MATCH_START = 12;

    private static final int LAST_LITERALS = 5;
    private static final int HASH_BITS = 12;
    /** The search takes a longer step after every 64 failures, so that it hurries through noise. */
    private static final int SKIP_SHIFT = 6;
    /** Room for a token, an offset, and a short copy that runs over. */
    private static final int SLACK = 32;

    private Lz4() {}

    /** Compresses a range to {@code target} from {@code at}. Returns where it ends, or -1 if it does not fit. */
    static int compress(byte[] source, int start, int end, byte[] target, int at) {
        int[] lastSeen = new int[1 << HASH_BITS];
        int searchEnd = end - LAST_MATCH_START;
        int out = at;
        int anchor = start;
        int position = start;
        int tries = 1 << SKIP_SHIFT;
        while (position < searchEnd) {
            long bytes = word(source, position);
            int slot = hash(bytes);
            int match = lastSeen[slot] + start;
            lastSeen[slot] = position - start;
            int distance = position - match;
            if ((int) word(source, match) != (int) bytes || distance == 0 || distance > MAX_DISTANCE) {
                position += tries++ >>> SKIP_SHIFT;
                continue;
            }
            int matchEnd = extend(source, position + MIN_MATCH, distance, end - LAST_LITERALS);
            while (position > anchor
                    && position - distance > start
                    && source[position - 1] == source[position - 1 - distance]) {
                position--;
            }
            int extra = matchEnd - position - MIN_MATCH;
            out = writeLiterals(source, anchor, position - anchor, extra, target, out);
            if (out < 0) {
                return -1;
            }
            SHORT.set(target, out, (short) distance);
            out = writeLength(extra, target, out + 2);
            position = matchEnd;
            anchor = matchEnd;
            tries = 1 << SKIP_SHIFT;
        }
        return writeLiterals(source, anchor, end - anchor, 0, target, out);
    }

    /** Fills {@code target} exactly, from the rest of {@code source}; other bytes throw a runtime exception. */
    static void decompress(byte[] source, int start, byte[] target) {
        int in = start;
        int out = 0;
        while (true) {
            int token = source[in++] & 0xFF;
            int literals = token >>> 4;
            if (literals == LONG_RUN) {
                int more = countFull(source, in);
                literals = Math.toIntExact(LONG_RUN + 255L * more + (source[in + more] & 0xFF));
                in += more + 1;
            }
            copy(source, in, target, out, literals);
            in += literals;
            out += literals;
            if (in >= source.length) {
                break;
            }
            int distance = (short) SHORT.get(source, in) & 0xFFFF;
            in += 2;
            int length = (token & LONG_RUN) + MIN_MATCH;
            if (length == LONG_RUN + MIN_MATCH) {
                int more = countFull(source, in);
                length = Math.toIntExact(length + 255L * more + (source[in + more] & 0xFF));
                in += more + 1;
            }
            repeat(target, out, distance, length);
            out += length;
        }
        if (in != source.length || out != target.length) {
            throw CodecException.corrupt();
        }
    }

    private static int extend(byte[] source, int from, int distance, int limit) {
        int position = from;
        while (position <= limit - Long.BYTES) {
            long difference = word(source, position) ^ word(source, position - distance);
            if (difference != 0) {
                return position + (Long.numberOfTrailingZeros(difference) >>> 3);
            }
            position += Long.BYTES;
        }
        return position;
    }

    private static int writeLiterals(byte[] source, int from, int count, int matchExtra, byte[] target, int at) {
        if ((long) count + (count >>> 7) + (matchExtra >>> 7) + SLACK > target.length - at) {
            return -1;
        }
        target[at] = (byte) (Math.min(count, LONG_RUN) << 4 | Math.min(matchExtra, LONG_RUN));
        int out = writeLength(count, target, at + 1);
        copy(source, from, target, out, count);
        return out + count;
    }

    private static int writeLength(int length, byte[] target, int at) {
        int out = at;
        for (int rest = length - LONG_RUN; rest >= 0; rest -= 255) {
            target[out++] = (byte) Math.min(rest, 255);
        }
        return out;
    }

    private static int countFull(byte[] source, int from) {
        int position = from;
        while (source[position] == -1) {
            position++;
        }
        return position - from;
    }

    /** May write up to 16 bytes whatever the count; what follows overwrites them. */
    private static void copy(byte[] source, int from, byte[] target, int to, int count) {
        if (count <= 16 && from <= source.length - 16 && to <= target.length - 16) {
            LONG.set(target, to, word(source, from));
            LONG.set(target, to + 8, word(source, from + 8));
        } else {
            System.arraycopy(source, from, target, to, count);
        }
    }

    /** Copies from {@code distance} bytes back. The ranges may overlap, which repeats a pattern. */
    private static void repeat(byte[] target, int to, int distance, int length) {
        int from = to - distance;
        if (distance >= 8 && length <= 32 && to <= target.length - 32) {
            LONG.set(target, to, word(target, from));
            LONG.set(target, to + 8, word(target, from + 8));
            LONG.set(target, to + 16, word(target, from + 16));
            LONG.set(target, to + 24, word(target, from + 24));
            return;
        }
        if (distance == 0) {
            throw CodecException.corrupt();
        }
        int done = 0;
        while (done < length) {
            int step = Math.min(length - done, distance + done);
            System.arraycopy(target, from, target, to + done, step);
            done += step;
        }
    }

    private static long word(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at);
    }

    /** Hashes the first five bytes, which finds fewer and longer matches than four would. */
    private static int hash(long bytes) {
        return (int) (((bytes << 24) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - HASH_BITS));
    }
}
