package io.redjay.internal.codec;

import io.redjay.internal.codec.graph.Input;
import io.redjay.internal.codec.graph.Output;
import io.redjay.internal.codec.types.CodecException;
import java.util.Arrays;
import java.util.BitSet;

/** Decides where LZ4 pays, and frames the result: version, kind with {@link #FLAG}, plain length, LZ4 block. */
final class Compression {
    /** Added to a stored value's second byte. */
    static final int FLAG = 0x80;

    /** A smaller value leaves in a packet or three, and LZ4 would cost more time than it saves. */
    private static final int MIN_SIZE = 4096;

    private static final int SAMPLES = 3;
    private static final int SAMPLE_SIZE = 256;

    /** A window of random bytes holds 162 different ones, give or take 5. Text and most structures hold far fewer. */
    private static final int DISTINCT_BYTES_IN_NOISE = 140;
    /** No LZ4 block expands further. */
    private static final int MAX_RATIO = 255;

    private Compression() {}

    /** Returns the compressed form if it saves a fifth, else {@code plain}. */
    static byte[] compress(byte[] plain) {
        if (plain.length < MIN_SIZE || looksLikeNoise(plain)) {
            return plain;
        }
        Output frame = new Output(8, Integer.MAX_VALUE);
        frame.write(plain[0]);
        frame.write(plain[1] | FLAG);
        frame.writeUnsigned(plain.length);
        byte[] header = frame.finish();
        byte[] packed = Arrays.copyOf(header, plain.length - plain.length / 5);
        int end = Lz4.compress(plain, 0, plain.length, packed, header.length);
        return end < 0 ? plain : Arrays.copyOf(packed, end);
    }

    static byte[] expand(byte[] packed, long maxSize) {
        Input header = new Input(packed, 2);
        long length = header.readUnsigned();
        if (length < 2 || length > (long) MAX_RATIO * packed.length) {
            throw CodecException.corrupt();
        }
        if (length > maxSize) {
            throw Output.tooLarge(maxSize);
        }
        byte[] plain = new byte[Math.toIntExact(length)];
        Lz4.decompress(packed, header.position(), plain);
        if (plain[0] != packed[0] || plain[1] != (packed[1] & ~FLAG & 0xFF)) {
            throw CodecException.corrupt();
        }
        return plain;
    }

    /** Tries a few windows, so that an image or an archive costs neither a pass nor a buffer. */
    private static boolean looksLikeNoise(byte[] plain) {
        for (int i = 1; i <= SAMPLES; i++) {
            int start = plain.length / (SAMPLES + 1) * i;
            if (distinctBytes(plain, start) < DISTINCT_BYTES_IN_NOISE) {
                return false;
            }
        }
        return true;
    }

    private static int distinctBytes(byte[] plain, int start) {
        BitSet met = new BitSet(256);
        for (int i = start; i < start + SAMPLE_SIZE; i++) {
            met.set(plain[i] & 0xFF);
        }
        return met.cardinality();
    }
}
