/** Runs sets of rows from start to report. May use {@code run} and {@code report}; knows no particular row. */
@NullMarked
package io.redjay.bench.study;

import org.jspecify.annotations.NullMarked;
