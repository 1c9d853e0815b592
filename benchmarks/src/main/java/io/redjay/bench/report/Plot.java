package io.redjay.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The data of one chart, which is also written as a table.
 *
 * @param file the name of its SVG file, without the extension
 * @param steps the places along the first axis
 */
public record Plot(
        String file, String title, Shape shape, Unit unit, String stepsTitle, List<String> steps, List<Series> series) {

    /** How it is drawn. */
    public enum Shape {
        /** Lines over steps that are numbers, on linear axes. */
        CURVES,
        /** Lines over evenly spaced steps. */
        LINES,
        /** The same, with the values on a logarithmic axis. */
        LOG_LINES,
        /** Horizontal bars, grouped by step. */
        BARS
    }

    /** A value for each step, or null where there is none. */
    public record Series(String name, List<@Nullable Double> values) {

        public static <T> Series of(String name, List<T> steps, Function<T, Optional<Double>> value) {
            List<@Nullable Double> values = new ArrayList<>();
            steps.forEach(step -> values.add(value.apply(step).orElse(null)));
            return new Series(name, values);
        }
    }
}
