package io.redjay.bench.experiments;

import io.redjay.bench.report.Plot;
import io.redjay.bench.report.Plot.Series;
import io.redjay.bench.report.Plot.Shape;
import io.redjay.bench.report.Unit;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The time to store a million entries that expire, and then to bring them into a near cache. */
final class MillionWithTtls extends Scaled {
    private static final String PIPELINE = "Jedis pipeline";
    private static final String LOAD = "million-put-all/1t";
    private static final String PUTS = "million-put/1t";
    private static final String PRELOAD = "million-preload/1t";
    private static final String MISSES = "million-misses/1t";
    private static final Setting ROOMY = SINGLE_SERVER.withHeapGib(2);
    /** One server tracks a million keys at most by default, and so cannot quite keep them all nearby. */
    private static final Setting TRACKING_ALL = Setting.USUAL.withHeapGib(2);

    private record Way(String label, String row, String contender) {}

    private static final List<Way> WAYS = List.of(
            new Way("Store: putAll", LOAD, REDJAY),
            new Way("Store: a Jedis pipeline", LOAD, PIPELINE),
            new Way("Store: one put at a time (projected)", PUTS, REDJAY),
            new Way("Warm: preload", PRELOAD, REDJAY),
            new Way("Warm: one miss at a time (projected)", MISSES, REDJAY));

    private final int entries = scaled(1_000_000);

    MillionWithTtls(double scale) {
        super(Experiment.MILLION, scale);
    }

    @Override
    public String title() {
        return "A million entries with TTLs";
    }

    @Override
    public Schedule schedule() {
        return new Schedule(Duration.ofSeconds(3), 3, Duration.ofMillis(500));
    }

    @Override
    public List<Row> rows() {
        ExpiringEntries all = new ExpiringEntries(entries);
        return List.of(
                row(LOAD, 1, entries, ROOMY, redjay(all::putAll), peer(PIPELINE, all::jedisPipeline)),
                row(PUTS, 1, 1, ROOMY, redjay(all::puts)),
                row(PRELOAD, 1, entries, TRACKING_ALL, redjay(all::preload)),
                row(MISSES, 1, 1, TRACKING_ALL, redjay(all::misses)));
    }

    @Override
    public List<String> findings(List<RowFigures> ended) {
        return List.of(String.format(
                Locale.ROOT,
                "One caller stores %,d entries of 16 bytes, each with a TTL of an hour, on an empty server. Then a new"
                        + " near cache takes as many from a cluster. Both clients store %,d at a time. The projected times come from"
                        + " the rate of single calls in the rounds, and the others are those of whole passes.",
                entries,
                ExpiringEntries.BATCH));
    }

    @Override
    public List<Plot> plots(List<RowFigures> ended) {
        Readings readings = new Readings(ended);
        return List.of(new Plot(
                "million",
                String.format(Locale.ROOT, "Time for %,d entries with TTLs", entries),
                Shape.BARS,
                Unit.NANOSECONDS,
                "Task",
                WAYS.stream().map(Way::label).toList(),
                List.of(Series.of(
                        "Time",
                        WAYS,
                        way -> readings.nanosPerEntry(way.row(), way.contender())
                                .map(nanos -> nanos * entries)))));
    }
}
