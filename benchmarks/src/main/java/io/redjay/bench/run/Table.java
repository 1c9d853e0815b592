package io.redjay.bench.run;

import io.redjay.bench.measure.Sample;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Row.Goal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.Collectors;

/** Writes outcomes as a Markdown table, one line per contender. */
public final class Table {
    public static final String HEADER = """
            | Row | Contender | Entries/s | p50 | p99 | Allocated/op | Redjay's ratio (min-max) | Target |
            | --- | --- | ---: | ---: | ---: | ---: | ---: | --- |""";

    public static final String LEGEND = """
            Entries/s and ratios are medians over the rounds; latency and allocation are per call. A ratio above 1 \
            favours Redjay. A row is met when every peer's target is, or a limit's. \
            (JIT) marks a contender whose compiler was still busy when the warm-up ended.""";

    private Table() {}

    public static String lines(Outcome outcome) {
        return outcome.results.stream().map(result -> line(outcome, result)).collect(Collectors.joining("\n"));
    }

    private static String line(Outcome outcome, Result result) {
        String row = result.equals(outcome.results.get(0)) ? "`" + outcome.row.name() + "`" : "";
        String name = (result.entrant.role() == Role.LIMIT ? "limit: " : "") + result.entrant.name();
        if (result.failed) {
            return cells(row, name, "", "", "", "", "", "**failed**");
        }
        Sample total = result.total();
        return cells(
                row,
                result.settled ? name : name + " (JIT)",
                scaled(outcome.entriesPerSecond(result), "", "k", "M", "G"),
                latency(total, 50),
                latency(total, 99),
                scaled(Math.rint(total.bytesPerOperation()), " B", " kB", " MB"),
                outcome.ratioTo(result)
                        .map(ratio -> ratio(ratio, outcome.row.goal()))
                        .orElse(""),
                target(outcome, result));
    }

    private static String target(Outcome outcome, Result result) {
        if (result.entrant.role() == Role.SUBJECT) {
            String extra = outcome.row.goal() == Goal.THROUGHPUT_WITHOUT_ALLOCATION ? " (allows no allocation)" : "";
            return outcome.meetsTarget()
                    .map(met -> "**" + verdict(met) + "**" + extra)
                    .orElse("");
        }
        if (!result.entrant.hasTarget()) {
            return "";
        }
        String target = digits(result.entrant.target()) + "x";
        return outcome.ratioTo(result).isEmpty() ? target : target + ": " + verdict(outcome.reachesTargetOf(result));
    }

    private static String verdict(boolean met) {
        return met ? "met" : "missed";
    }

    private static String ratio(Spread ratio, Goal goal) {
        return "%s%sx (%s-%s)"
                .formatted(
                        goal == Goal.P99 ? "p99: " : "",
                        digits(ratio.median()),
                        digits(ratio.min()),
                        digits(ratio.max()));
    }

    private static String latency(Sample sample, double percentile) {
        return scaled((double) sample.latencies().getValueAtPercentile(percentile), " ns", " us", " ms", " s");
    }

    /** Three significant digits, in the unit that suits; each unit is a thousand of the one before. */
    static String scaled(double value, String... units) {
        int unit = 0;
        for (; value >= 999.5 && unit < units.length - 1; unit++) {
            value /= 1000;
        }
        return digits(value) + units[unit];
    }

    private static String digits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String cells(String... cells) {
        return "| " + String.join(" | ", cells) + " |";
    }
}
