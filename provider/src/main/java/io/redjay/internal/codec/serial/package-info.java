/**
 * JDK serialization, for the graphs that only it can keep. Touches {@code codec.types}.
 */
@NullMarked
package io.redjay.internal.codec.serial;

import org.jspecify.annotations.NullMarked;
