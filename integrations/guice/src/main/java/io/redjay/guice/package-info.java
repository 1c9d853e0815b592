/** Binds the JCache annotations to Guice. The logic is in {@code io.redjay.annotations}. */
@NullMarked
package io.redjay.guice;

import org.jspecify.annotations.NullMarked;
