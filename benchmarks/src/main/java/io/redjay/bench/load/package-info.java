/** A load that the user describes, on the user's own Redis or a local one. May use every package but {@code experiments}. */
@NullMarked
package io.redjay.bench.load;

import org.jspecify.annotations.NullMarked;
