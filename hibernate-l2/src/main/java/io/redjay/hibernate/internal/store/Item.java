package io.redjay.hibernate.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * An entry as the scripts take it.
 *
 * @param bytes null to remove it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Item(Address address, byte @Nullable [] bytes) {
    long size() {
        return (long) address.key().bytes().length + (bytes == null ? 0 : bytes.length);
    }
}
