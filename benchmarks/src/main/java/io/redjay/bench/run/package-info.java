/** Runs a row across JVMs and reports it. May use {@code measure}; knows no particular contender. */
@NullMarked
package io.redjay.bench.run;

import org.jspecify.annotations.NullMarked;
