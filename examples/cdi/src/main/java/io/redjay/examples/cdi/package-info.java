/** A CDI application whose only trace of Redjay is its dependency on {@code redjay-cdi}. Start with {@link io.redjay.examples.cdi.ExchangeRates}. */
@NullMarked
package io.redjay.examples.cdi;

import org.jspecify.annotations.NullMarked;
