package io.redjay.bench.load;

import static io.redjay.bench.report.Unit.BYTES;
import static io.redjay.bench.report.Unit.PERCENT;

import io.redjay.bench.report.Plot;
import io.redjay.bench.report.Plot.Series;
import io.redjay.bench.report.Plot.Shape;
import io.redjay.bench.report.Unit;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Figures;
import io.redjay.bench.run.Figures.Measured;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.Setting;
import io.redjay.bench.study.Study;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One load, run by several clients.
 *
 * @param notes for the report
 */
public record LoadStudy(Load load, boolean cluster, List<Client> clients, List<String> notes) implements Study {
    public static final String NAME = "load";

    /** From the {@link #arguments}. */
    public static LoadStudy from(List<String> arguments) {
        return new LoadStudy(
                Load.from(arguments.subList(3, arguments.size())),
                Boolean.parseBoolean(arguments.get(1)),
                Stream.of(arguments.get(2).split(",")).map(Client::valueOf).toList(),
                List.of());
    }

    @Override
    public String title() {
        return "Your load";
    }

    @Override
    public List<String> arguments() {
        String names = String.join(",", clients.stream().map(Client::name).toList());
        return Stream.concat(Stream.of(NAME, String.valueOf(cluster), names), load.words().stream())
                .toList();
    }

    @Override
    public List<Row> rows() {
        return List.of(row(NAME + "/" + load.threads() + "t"));
    }

    public Row row(String name) {
        List<Entrant> entrants = clients.stream()
                .map(client -> new Entrant(
                        client.label(),
                        client == Client.REDJAY ? Role.SUBJECT : Role.PEER,
                        Entrant.NO_TARGET,
                        stage -> new MixedCalls(load, client, stage)))
                .toList();
        Setting setting = Setting.USUAL.withHeapGib(load.heapGib());
        return new Row(
                name,
                NAME,
                load.threads(),
                1,
                Row.Goal.THROUGHPUT,
                entrants,
                cluster ? setting : setting.onSingleServer());
    }

    @Override
    public Schedule schedule() {
        return new Schedule(Duration.ofSeconds(10), 6, Duration.ofMillis(500));
    }

    @Override
    public List<String> findings(List<RowFigures> ended) {
        List<String> findings = new ArrayList<>();
        findings.add(String.format(
                Locale.ROOT,
                "Threads: %,d. Entries: %,d, with keys of %s and values of %s. Reads: %s. Hit rate asked for: %s.%s",
                load.threads(),
                load.count(),
                BYTES.of((double) load.keySize()),
                BYTES.of((double) load.valueSize()),
                PERCENT.of(load.readPercent()),
                PERCENT.of(load.hitPercent()),
                ended.get(0)
                        .of(Client.REDJAY.label())
                        .map(redjay -> redjay.extras().get(MixedCalls.HIT_RATE))
                        .map(reached -> " Redjay reached " + PERCENT.of(reached) + ".")
                        .orElse("")));
        findings.addAll(notes);
        return findings;
    }

    @Override
    public List<Plot> plots(List<RowFigures> ended) {
        List<Figures> ran = ended.get(0).contenders();
        return List.of(
                bars(
                        "throughput",
                        "Calls per second",
                        Unit.COUNT,
                        ran,
                        List.of(series(
                                "calls",
                                ran,
                                each -> Optional.of(each.entriesPerSecond().median())))),
                bars(
                        "latency",
                        "Latency at a fixed arrival rate",
                        Unit.NANOSECONDS,
                        ran,
                        List.of(
                                series("p50", ran, each -> keptUp(each).map(latency -> (double) latency.p50Nanos())),
                                series("p99", ran, each -> keptUp(each).map(latency -> (double) latency.p99Nanos())))),
                bars(
                        "cpu",
                        "CPU time per call",
                        Unit.NANOSECONDS,
                        ran,
                        List.of(
                                series("client", ran, each -> Optional.ofNullable(each.clientCpuNanos())),
                                series("server", ran, each -> Optional.ofNullable(each.serverCpuNanos())))));
    }

    private static Optional<Figures.Latency> keptUp(Measured figures) {
        return Optional.ofNullable(figures.latency()).filter(Figures.Latency::keptUp);
    }

    private static Plot bars(String file, String title, Unit unit, List<Figures> ran, List<Series> series) {
        return new Plot(
                file,
                title,
                Shape.BARS,
                unit,
                "Contender",
                ran.stream().map(Figures::name).toList(),
                series);
    }

    private static Series series(String name, List<Figures> ran, Function<Measured, Optional<Double>> figure) {
        return Series.of(name, ran, each -> Optional.ofNullable(each.measured()).flatMap(figure));
    }
}
