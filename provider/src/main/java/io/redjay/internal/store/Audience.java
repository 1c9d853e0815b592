package io.redjay.internal.store;

/** What a cache's listeners want, as bits that the scripts share. */
public final class Audience {
    public static final int NOBODY = 0;
    public static final int CHANGES = 1;
    public static final int OLD_VALUES = 2;
    public static final int EXPIRY = 4;
    public static final int EVERYTHING = CHANGES | OLD_VALUES | EXPIRY;

    private Audience() {}
}
