/** Binds the JCache annotations to Guice. The logic is in {@code io.redjay.annotations.internal}. */
@NullMarked
package io.redjay.guice;

import org.jspecify.annotations.NullMarked;
