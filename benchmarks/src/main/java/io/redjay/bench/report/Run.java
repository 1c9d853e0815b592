package io.redjay.bench.report;

import io.redjay.bench.run.RowFigures;
import java.util.List;

/**
 * What one command measured on one subject.
 *
 * @param findings sentences that sum it up
 * @param plots its charts; without any, it is a matrix, whose rows are charted by their ratios
 */
public record Run(String title, Heading heading, List<RowFigures> rows, List<String> findings, List<Plot> plots) {}
