/**
 * What every format needs to know about a class: whether it is allowed, its fields, its size. Touches only the JDK.
 */
@NullMarked
package io.redjay.internal.codec.types;

import org.jspecify.annotations.NullMarked;
