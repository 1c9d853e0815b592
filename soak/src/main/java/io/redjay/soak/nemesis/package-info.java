/** The faults. This package may touch {@code history}, the testkit and the client processes. */
@NullMarked
package io.redjay.soak.nemesis;

import org.jspecify.annotations.NullMarked;
