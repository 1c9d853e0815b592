package io.redjay.internal.engine;

import io.redjay.internal.store.Keyed;

/** A write to one entry, whose key and value are bytes by now. */
sealed interface Encoded extends Keyed permits Change, Edit {
    /** The size of the value. */
    long bytes();
}
