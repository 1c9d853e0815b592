/**
 * The built-in format for object graphs, and the copies and heap estimates that follow the same shapes. Touches {@code codec.types}.
 */
@NullMarked
package io.redjay.internal.codec.graph;

import org.jspecify.annotations.NullMarked;
