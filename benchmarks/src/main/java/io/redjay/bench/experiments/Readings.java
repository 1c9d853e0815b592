package io.redjay.bench.experiments;

import io.redjay.bench.report.Plot.Series;
import io.redjay.bench.run.Figures.Latency;
import io.redjay.bench.run.Figures.Measured;
import io.redjay.bench.run.RowFigures;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Picks figures from the rows that have ended. Each is empty if its row or its contender did not run. */
record Readings(List<RowFigures> ended) {

    Optional<RowFigures> row(String name) {
        return ended.stream().filter(row -> row.name().equals(name)).findFirst();
    }

    Optional<Double> entriesPerSecond(String row, String contender) {
        return of(row, contender).map(figures -> figures.entriesPerSecond().median());
    }

    /** What one caller waits for each entry. */
    Optional<Double> nanosPerEntry(String row, String contender) {
        return entriesPerSecond(row, contender).map(rate -> 1e9 / rate);
    }

    Optional<Double> medianNanos(String row, String contender) {
        return of(row, contender).map(Measured::latency).filter(Latency::keptUp).map(latency ->
                (double) latency.p50Nanos());
    }

    Optional<Double> extra(String row, String contender, String name) {
        return of(row, contender).map(figures -> figures.extras().get(name));
    }

    /** A series for each contender, with a value for each step. {@code figure} takes a row's and a contender's name. */
    static <T> List<Series> curves(
            List<String> contenders,
            List<T> steps,
            Function<T, String> rowOf,
            BiFunction<String, String, Optional<Double>> figure) {
        return contenders.stream()
                .map(contender -> Series.of(contender, steps, step -> figure.apply(rowOf.apply(step), contender)))
                .toList();
    }

    static List<String> labels(List<Integer> steps) {
        return steps.stream().map(String::valueOf).toList();
    }

    private Optional<Measured> of(String row, String contender) {
        return row(row).flatMap(figures -> figures.of(contender));
    }
}
