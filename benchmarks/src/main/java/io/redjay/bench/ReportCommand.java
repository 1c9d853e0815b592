package io.redjay.bench;

import io.redjay.bench.report.Pages;
import io.redjay.bench.report.Report;
import io.redjay.bench.study.Refusal;
import io.redjay.bench.study.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scripts/bench report}. */
@Command(
        name = "report",
        description = "Write Markdown, HTML and SVG from saved runs, and list the rows that miss their targets.",
        sortOptions = false)
final class ReportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "RUN",
            arity = "1..*",
            description = "A report.json, or its directory. A later run's rows replace an earlier one's.")
    List<Path> runs = List.of();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "DIRECTORY",
            description = "Where the files go. Without it, only the list is printed.")
    @Nullable
    Path directory;

    @Option(
            names = "--image-folder",
            paramLabel = "PATH/",
            description = "What the Markdown puts before the file name of each chart.")
    String imageFolder = "";

    @Option(
            names = "--headline",
            paramLabel = "ROW=LABEL",
            description = "Put a row of the matrix into headline.svg. Repeatable.")
    Map<String, String> headline = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        Report report = read();
        if (directory != null) {
            Pages.write(report, Session.writable(directory), imageFolder, headline);
            System.err.println("Wrote " + directory.resolve("report.html") + ", with report.md and the charts.");
        }
        List<String> shortfalls = Pages.shortfalls(report);
        System.out.println("Rows that miss their targets: " + shortfalls.size());
        shortfalls.forEach(line -> System.out.println("- " + line));
        return ExitCode.OK;
    }

    private Report read() {
        try {
            Report report = Report.read(runs.stream()
                    .map(run -> Files.isDirectory(run) ? run.resolve(Session.JSON) : run)
                    .toList());
            headline.keySet()
                    .forEach(row ->
                            Refusal.unless(report.hasRow(row), "--headline names " + row + ", which is in no run."));
            return report;
        } catch (IOException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }
}
