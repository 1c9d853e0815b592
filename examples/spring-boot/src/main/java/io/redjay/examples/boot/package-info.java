/** A library with a web API. Start with {@link io.redjay.examples.boot.Library}, and see {@code application.yaml}. */
@NullMarked
package io.redjay.examples.boot;

import org.jspecify.annotations.NullMarked;
