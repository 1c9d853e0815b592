/** Two Guice applications that share what a slow method has worked out. Start with {@link io.redjay.examples.guice.Forecasts}. */
@NullMarked
package io.redjay.examples.guice;

import org.jspecify.annotations.NullMarked;
