package io.redjay.internal.near;

import org.jspecify.annotations.Nullable;

/** Counts what happens to a key while fills of it are in flight. Changed only inside its map's {@code compute}. */
final class Mark {
    int fills;
    volatile int pushes;
    /** This manager's writes. */
    volatile int writes;
    /** Those of them that no connection's order vouches for. */
    volatile int unorderedWrites;
    /** The lease of the connection that carried the last of the other writes. */
    volatile @Nullable Lease writtenOver;
}
