package io.redjay.bench.study;

import static java.util.stream.Collectors.joining;

import io.redjay.bench.report.Heading;
import io.redjay.bench.report.Pages;
import io.redjay.bench.report.Report;
import io.redjay.bench.report.Run;
import io.redjay.bench.report.Tables;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Launcher;
import io.redjay.bench.run.Referee;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.Servers;
import io.redjay.bench.run.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Runs one command's studies. It saves the JSON as each row ends, and writes the other reports when it is closed. */
public final class Session implements AutoCloseable {
    public static final String JSON = "report.json";

    private final String command;
    private final Class<?> workerMain;
    private final RunOptions options;
    private final Interruption interruption;
    private final Path directory;
    private final Map<String, Run> runs = new LinkedHashMap<>();

    /** {@code command} is for the reports, so it holds no password. */
    public Session(String command, Class<?> workerMain, RunOptions options, Interruption interruption) {
        this.command = command;
        this.workerMain = workerMain;
        this.options = options;
        this.interruption = interruption;
        this.directory = writable(Optional.ofNullable(options.directory)
                .orElseGet(() -> Path.of(
                        "bench-results",
                        DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss")
                                .format(LocalDateTime.now(ZoneId.systemDefault())))));
    }

    /** Makes the directory, or refuses. */
    public static Path writable(Path directory) {
        String refusal = "Cannot write to the directory " + directory + ". Choose another with --out.";
        try {
            Files.createDirectories(directory);
        } catch (IOException e) {
            throw new Refusal(refusal);
        }
        Refusal.unless(Files.isWritable(directory), refusal);
        return directory;
    }

    /** Prints each row's figures as it ends. Returns whether every contender gave right results. */
    public boolean run(Study study, Function<Setting, Servers> serversFor) throws IOException {
        Schedule schedule = options.schedule(study);
        Launcher launcher = new Launcher(workerMain, options.jvmArguments, study.arguments());
        Predicate<Entrant> chosen = entrant -> options.chooses(entrant.name());
        List<Row> rows = study.rows().stream()
                .filter(row -> row.entrants().stream().anyMatch(chosen))
                .toList();
        Refusal.unless(!rows.isEmpty(), "Nothing is left to run. See whether --contenders matches a name in --list.");
        Heading heading = heading(rows, serversFor, schedule, launcher);
        System.out.printf(
                "## %s%n%n%s%n%n%s%n", study.title(), Pages.heading(List.of(heading)), Tables.CONTENDERS_HEADER);
        List<RowFigures> ended = new ArrayList<>();
        long entrants = rows.stream()
                .flatMap(row -> row.entrants().stream())
                .filter(chosen)
                .count();
        try (Progress progress = new Progress(entrants, schedule);
                Referee referee = new Referee(serversFor, schedule, launcher, interruption::tellUnlessHappened)) {
            referee.beforeEachTurn(() -> {
                interruption.throwIfHappened();
                progress.turnBegins();
            });
            for (Row row : rows) {
                System.err.printf("[%d/%d] %s%n", ended.size() + 1, rows.size(), row.name());
                RowFigures figures = referee.run(row, chosen).figures();
                // Or the contenders that were killed would be reported as having failed.
                interruption.throwIfHappened();
                progress.rowEnded(figures.contenders().size());
                ended.add(figures);
                System.out.println(Tables.contenders(figures));
                save(new Run(study.title(), heading, List.copyOf(ended), study.findings(ended), study.plots(ended)));
            }
        }
        System.out.println();
        study.findings(ended).forEach(finding -> System.out.println(finding + "\n"));
        return ended.stream().allMatch(row -> row.failures().isEmpty());
    }

    private Heading heading(List<Row> rows, Function<Setting, Servers> serversFor, Schedule schedule, Launcher launcher)
            throws IOException {
        return Heading.here(
                command,
                launcher.jvmArguments(rows.get(0).setting()),
                rows.stream()
                        .map(row -> serversFor.apply(row.setting()).description())
                        .distinct()
                        .collect(joining("; ")),
                "up to %d ms of warm-up, %d rounds of %d ms, then %d ms at a fixed rate"
                        .formatted(
                                schedule.warmUpLimit().toMillis(),
                                schedule.rounds(),
                                schedule.roundTime().toMillis(),
                                schedule.pacedTime().toMillis()));
    }

    private void save(Run run) throws IOException {
        runs.put(run.title(), run);
        report().save(directory.resolve(JSON));
    }

    private Report report() {
        return new Report(List.copyOf(runs.values()));
    }

    /** Only now, because drawing would take a core from the contenders. */
    @Override
    public void close() throws IOException {
        if (!runs.isEmpty()) {
            Pages.write(report(), directory, "", Map.of());
            System.err.printf("Wrote %s, with report.md, %s and the charts.%n", directory.resolve("report.html"), JSON);
        }
    }
}
