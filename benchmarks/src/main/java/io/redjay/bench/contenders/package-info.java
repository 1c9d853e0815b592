/** Redjay and its peers, each set up behind one interface. May use {@code measure}. */
@NullMarked
package io.redjay.bench.contenders;

import org.jspecify.annotations.NullMarked;
