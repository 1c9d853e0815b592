package io.redjay.internal.codec.types;

/** The fixed limits of the formats. */
public final class Limits {
    /** How deeply the objects of a value may nest. Well within a default thread stack. */
    public static final int MAX_DEPTH = 400;

    /** How deeply the parts of a key may nest. */
    public static final int MAX_KEY_DEPTH = 16;

    /** The most bytes in a key, without its prefix. */
    public static final int MAX_KEY_BYTES = 64 * 1024;

    private Limits() {}
}
