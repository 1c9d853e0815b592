/** Judges a history by the promises. This package touches only {@code history}. */
@NullMarked
package io.redjay.soak.check;

import org.jspecify.annotations.NullMarked;
