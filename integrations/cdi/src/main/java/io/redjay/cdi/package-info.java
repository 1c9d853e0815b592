/** Binds the JCache annotations to Jakarta CDI. The logic is in {@code io.redjay.annotations}. */
@NullMarked
package io.redjay.cdi;

import org.jspecify.annotations.NullMarked;
