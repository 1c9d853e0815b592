package io.redjay.bench.experiments;

import static io.redjay.bench.report.Unit.PERCENT;

import io.redjay.bench.experiments.BreakEven.Point;
import io.redjay.bench.load.Client;
import io.redjay.bench.load.Load;
import io.redjay.bench.load.LoadStudy;
import io.redjay.bench.load.MixedCalls;
import io.redjay.bench.report.Plot;
import io.redjay.bench.report.Plot.Shape;
import io.redjay.bench.report.Unit;
import io.redjay.bench.run.Figures;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** One caller's gets, with a near cache that has room for none of the entries up to all of them. */
final class HitRate extends Scaled {
    private static final double TARGET_PERCENT = 10;
    private static final List<Integer> PERCENTS = List.of(0, 5, 10, 20, 40, 70, 100);
    private static final List<Client> CLIENTS = List.of(Client.REDJAY, Client.JEDIS, Client.REDISSON_LOCAL_MAP);

    private final int entries = scaled(20_000);

    HitRate(double scale) {
        super(Experiment.HIT_RATE, scale);
    }

    @Override
    public String title() {
        return "Hit rate";
    }

    /** The break-even hangs on a few percent, so it takes more rounds than the others. */
    @Override
    public Schedule schedule() {
        return new Schedule(Duration.ofSeconds(6), 8, Duration.ofMillis(100));
    }

    @Override
    public List<Row> rows() {
        return PERCENTS.stream()
                .map(percent -> new LoadStudy(new Load(1, entries, 16, 100, 100, percent), true, CLIENTS, List.of())
                        .row(rowOf(percent)))
                .toList();
    }

    private static String rowOf(int percent) {
        return "hit-rate-" + percent + "/1t";
    }

    @Override
    public List<String> findings(List<RowFigures> ended) {
        String method = String.format(
                Locale.ROOT,
                "One caller gets random entries out of %,d, of 100 bytes each. A near cache has room for the stated share"
                        + " of them, so each miss reads Redis, fills the near cache and evicts from it.",
                entries);
        Readings readings = new Readings(ended);
        List<Point> points = PERCENTS.stream()
                .flatMap(percent -> point(readings, rowOf(percent)).stream())
                .toList();
        return points.size() < PERCENTS.size() ? List.of(method) : List.of(breakEven(points), method);
    }

    /** From the ratio of paired rounds, which the machine's drift does not move. */
    private static Optional<Point> point(Readings readings, String row) {
        return readings.row(row)
                .flatMap(figures -> figures.named(Client.JEDIS.label()))
                .map(Figures::ratio)
                .flatMap(ratio -> readings.extra(row, REDJAY, MixedCalls.HIT_RATE)
                        .map(reached -> new Point(reached, 1 / ratio.median())));
    }

    private static String breakEven(List<Point> points) {
        OptionalDouble percent = BreakEven.of(points);
        return "Break-even against plain Jedis: %s (target: %s or less, %s). With no hits, a get takes %s of Jedis's time."
                .formatted(
                        percent.isPresent()
                                ? "a hit rate of " + PERCENT.of((double) Math.round(percent.getAsDouble()))
                                : "never",
                        PERCENT.of(TARGET_PERCENT),
                        percent.orElse(100) <= TARGET_PERCENT ? "met" : "missed",
                        PERCENT.of(100 * points.get(0).relativeLatency()));
    }

    @Override
    public List<Plot> plots(List<RowFigures> ended) {
        return List.of(new Plot(
                "hit-rate",
                "Mean latency of a get",
                Shape.CURVES,
                Unit.NANOSECONDS,
                "Hit rate, %",
                Readings.labels(PERCENTS),
                Readings.curves(
                        CLIENTS.stream().map(Client::label).toList(),
                        PERCENTS,
                        HitRate::rowOf,
                        new Readings(ended)::nanosPerEntry)));
    }
}
