/**
 * Keys to bytes, values to bytes, and copies. {@link io.redjay.internal.codec.Keys} and {@link
 * io.redjay.internal.codec.Values} are the way in; the sub-packages are theirs alone. Touches {@code
 * io.redjay.spi} and no other Redjay package, and does no I/O.
 */
@NullMarked
package io.redjay.internal.codec;

import org.jspecify.annotations.NullMarked;
