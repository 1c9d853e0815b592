/** Binds the JCache annotations to Jakarta CDI. The logic is in {@code io.redjay.annotations.internal}. */
@NullMarked
package io.redjay.cdi;

import org.jspecify.annotations.NullMarked;
