/** The application in each client JVM. This package may touch {@code history} and the public API of the provider. */
@NullMarked
package io.redjay.soak.client;

import org.jspecify.annotations.NullMarked;
