/** A run's figures as JSON, Markdown, SVG and HTML. May use {@code run}; knows no particular row. */
@NullMarked
package io.redjay.bench.report;

import org.jspecify.annotations.NullMarked;
