/**
 * The canonical text of keys. Touches {@code codec.types}.
 */
@NullMarked
package io.redjay.internal.codec.key;

import org.jspecify.annotations.NullMarked;
