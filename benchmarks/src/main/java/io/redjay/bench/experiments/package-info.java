/** The named experiments, each with its rows, workloads and charts. May use every package beside it. */
@NullMarked
package io.redjay.bench.experiments;

import org.jspecify.annotations.NullMarked;
