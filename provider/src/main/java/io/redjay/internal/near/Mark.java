package io.redjay.internal.near;

/** Counts what happens to a key while fills of it are in flight. Changed only inside its map's {@code compute}. */
final class Mark {
    int fills;
    volatile int pushes;
    volatile int localWrites;
}
