package io.redjay.internal.store;

/**
 * A cache's listeners, as a number that the scripts share. Its lowest bits say what they want. In a cluster the others
 * are a <i>roster</i>: how many managers listen, and a serial number that changes whenever they do. A write with a roster
 * spares the cluster's bus if it finds them all on its own node.
 */
public final class Audience {
    public static final int NOBODY = 0;
    public static final int CHANGES = 1;
    public static final int OLD_VALUES = 2;
    public static final int EXPIRY = 4;
    private static final int WISHES = CHANGES | OLD_VALUES | EXPIRY;

    private Audience() {}

    public static boolean hasRoster(int audience) {
        return audience > WISHES;
    }

    public static int withoutRoster(int audience) {
        return audience & WISHES;
    }
}
