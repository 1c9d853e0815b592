package io.redjay.bench.report;

import static io.redjay.bench.report.Unit.BYTES;
import static io.redjay.bench.report.Unit.COUNT;
import static io.redjay.bench.report.Unit.NANOSECONDS;
import static io.redjay.bench.report.Unit.TIMES;
import static io.redjay.bench.report.Unit.digits;
import static java.util.stream.Collectors.joining;

import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Figures;
import io.redjay.bench.run.Figures.Latency;
import io.redjay.bench.run.Figures.Measured;
import io.redjay.bench.run.Row.Goal;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.Spread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes figures as Markdown tables. */
public final class Tables {
    private static final List<String> MEASURED =
            List.of("Entries/s:", "p50 / p99 @ calls/s:", "Client CPU:", "Allocated:", "Server CPU:");

    public static final String CONTENDERS_HEADER = Markdown.header(
            around(List.of("Row", "Contender"), MEASURED, "Redjay's ratio (min-max):", "Target, notes"));

    static final String LEGEND = """
            Entries/s and ratios are medians over the rounds, and ± is half the range. A ratio above 1 favours Redjay. \
            Latency, CPU and allocation are per call. Latency is taken at the fixed arrival rate after the @; without \
            one, each call began when the last had ended. (JIT) marks a contender whose compiler was still busy when \
            the warm-up ended.""";

    private Tables() {}

    /** The lines under {@link #CONTENDERS_HEADER}: one for each contender. */
    public static String contenders(RowFigures row) {
        return row.contenders().stream()
                .map(each -> Markdown.line(around(
                        List.of(each.equals(row.contenders().get(0)) ? Markdown.code(row.name()) : "", name(each)),
                        measured(each.measured()),
                        ratio(row, each),
                        withExtras(target(row, each), each.measured()))))
                .collect(joining("\n"));
    }

    static String contenders(List<RowFigures> rows) {
        return table(CONTENDERS_HEADER, rows.stream().map(Tables::contenders));
    }

    /** A line for each row: Redjay's own figures, and its ratios to the best peer and the limit. */
    static String summary(List<RowFigures> rows) {
        return table(
                Markdown.header(around(List.of("Row"), MEASURED, "To the best peer", "To the limit", "Target")),
                rows.stream().map(Tables::summary));
    }

    static String of(Plot plot) {
        List<String> titles = plot.series().stream()
                .map(series -> Markdown.text(series.name()) + ":")
                .toList();
        return table(
                Markdown.header(around(List.of(Markdown.text(plot.stepsTitle())), titles)),
                IntStream.range(0, plot.steps().size()).mapToObj(step -> line(plot, step)));
    }

    /** The targets that a row does not reach. */
    static String shortfall(RowFigures row) {
        Stream<String> ratios = row.contenders().stream()
                .filter(each -> each.hasTarget() && each.ratio() != null && !each.targetReached())
                .map(each -> ratio(row, each) + " " + name(each) + ", for a target of " + TIMES.of(each.target()));
        Stream<String> memory = row.contenders().stream()
                .filter(each -> row.goal() == Goal.THROUGHPUT_AND_MEMORY
                        || (row.goal() == Goal.THROUGHPUT_WITHOUT_ALLOCATION && each.role() == Role.SUBJECT))
                .flatMap(each -> Stream.ofNullable(each.measured())
                        .map(figures ->
                                withExtras(name(each) + " allocates " + BYTES.of(figures.allocatedBytes()), figures)));
        return Markdown.code(row.name()) + ": " + Stream.concat(ratios, memory).collect(joining("; "));
    }

    private static String line(Plot plot, int step) {
        List<String> values = plot.series().stream()
                .map(series -> orBlank(plot.unit(), series.values().get(step)))
                .toList();
        return Markdown.line(around(List.of(Markdown.text(plot.steps().get(step))), values));
    }

    private static String summary(RowFigures row) {
        Measured redjay = row.subject().map(Figures::measured).orElse(null);
        Stream<String> failures = row.failures().stream().map(each -> Markdown.text(each.name()) + " **failed**");
        return Markdown.line(around(
                List.of(Markdown.code(row.name()) + unsettled(redjay)),
                measured(redjay),
                rivals(row, Role.PEER),
                rivals(row, Role.LIMIT),
                Stream.concat(Stream.of(withExtras(verdict(row), redjay)), failures)
                        .filter(each -> !each.isEmpty())
                        .collect(joining("; "))));
    }

    /** The one that sets the target, and any faster one that sets none. */
    private static String rivals(RowFigures row, Role role) {
        return Stream.of(row.rival(role), row.fastest(role))
                .flatMap(Optional::stream)
                .distinct()
                .map(each -> ratio(row, each) + " " + Markdown.text(each.name()) + unsettled(each.measured()))
                .collect(joining("; "));
    }

    private static List<String> measured(@Nullable Measured figures) {
        if (figures == null) {
            return Collections.nCopies(MEASURED.size(), "");
        }
        Spread rate = figures.entriesPerSecond();
        return List.of(
                COUNT.of(rate.median()) + " ±" + Math.round(50 * (rate.max() - rate.min()) / rate.median()) + "%",
                latency(figures.latency()),
                orBlank(NANOSECONDS, figures.clientCpuNanos()),
                BYTES.of(Math.rint(figures.allocatedBytes())),
                orBlank(NANOSECONDS, figures.serverCpuNanos()));
    }

    private static String latency(@Nullable Latency latency) {
        if (latency == null) {
            return "";
        }
        Double arrivals = latency.callsPerSecond();
        String percentiles = latency.keptUp()
                ? NANOSECONDS.of((double) latency.p50Nanos()) + " / " + NANOSECONDS.of((double) latency.p99Nanos())
                : "fell behind";
        return percentiles + (arrivals == null ? "" : " @ " + COUNT.of(arrivals));
    }

    /** The words on a target, followed by what else the workload reported. */
    private static String withExtras(String words, @Nullable Measured figures) {
        Stream<String> extras = Stream.ofNullable(figures)
                .flatMap(each -> each.extras().entrySet().stream())
                .map(extra -> digits(extra.getValue()) + " " + Markdown.text(extra.getKey()));
        return Stream.concat(Stream.of(words), extras)
                .filter(each -> !each.isEmpty())
                .collect(joining("; "));
    }

    private static String name(Figures contender) {
        return (contender.role() == Role.LIMIT ? "limit: " : "")
                + Markdown.text(contender.name())
                + unsettled(contender.measured());
    }

    private static String unsettled(@Nullable Measured figures) {
        return figures == null || figures.settled() ? "" : " (JIT)";
    }

    private static String ratio(RowFigures row, Figures contender) {
        Spread ratio = contender.ratio();
        return ratio == null
                ? ""
                : "%s%s (%s-%s)"
                        .formatted(
                                row.goal() == Goal.P99 ? "p99: " : "",
                                TIMES.of(ratio.median()),
                                digits(ratio.min()),
                                digits(ratio.max()));
    }

    private static String target(RowFigures row, Figures contender) {
        if (contender.measured() == null) {
            return "**failed**";
        }
        if (contender.role() == Role.SUBJECT) {
            return (verdict(row) + (row.goal() == Goal.THROUGHPUT_WITHOUT_ALLOCATION ? " (allows no allocation)" : ""))
                    .strip();
        }
        if (!contender.hasTarget()) {
            return "";
        }
        String outcome = contender.targetReached() ? ": met" : ": missed";
        return TIMES.of(contender.target()) + (contender.ratio() == null ? "" : outcome);
    }

    private static String verdict(RowFigures row) {
        return switch (row.verdict()) {
            case MET -> "met";
            case MISSED -> "**missed**";
            case NONE -> "";
        };
    }

    private static String orBlank(Unit unit, @Nullable Double value) {
        return value == null ? "" : unit.of(value);
    }

    private static String table(String header, Stream<String> lines) {
        return Stream.concat(Stream.of(header), lines).collect(joining("\n"));
    }

    private static List<String> around(List<String> first, List<String> middle, String... last) {
        List<String> cells = new ArrayList<>(first);
        cells.addAll(middle);
        Collections.addAll(cells, last);
        return cells;
    }
}
