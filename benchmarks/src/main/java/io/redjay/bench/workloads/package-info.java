/** What the rows do, and their data. May use {@code measure} and {@code contenders}. */
@NullMarked
package io.redjay.bench.workloads;

import org.jspecify.annotations.NullMarked;
