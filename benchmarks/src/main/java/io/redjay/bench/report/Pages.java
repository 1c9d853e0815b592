package io.redjay.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.redjay.bench.report.Report.Section;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.RowFigures.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes a report for people. {@code report.md} is brief, and links to an SVG file for each chart. {@code report.html}
 * holds the charts itself, and adds every contender's figures.
 */
public final class Pages {
    private static final int MOST_ROWS_IN_A_CHART = 30;

    private final Path directory;
    private final String imageFolder;
    private final Charts charts;
    private final List<String> brief = new ArrayList<>();
    private final List<String> full = new ArrayList<>();

    private Pages(Path directory, String imageFolder, Charts charts) {
        this.directory = directory;
        this.imageFolder = imageFolder;
        this.charts = charts;
    }

    /**
     * Writes the files into a directory.
     *
     * @param imageFolder what the Markdown puts before a chart's file name
     * @param headline the labels of the rows for the headline chart, by their names; it is left out if none of them ran
     */
    public static void write(Report report, Path directory, String imageFolder, Map<String, String> headline)
            throws IOException {
        try (Charts charts = new Charts()) {
            Pages pages = new Pages(directory, imageFolder, charts);
            for (Section section : report.sections()) {
                pages.section(section, headline);
            }
            pages.both(Tables.LEGEND);
            Files.writeString(directory.resolve("report.md"), String.join("\n\n", pages.brief) + "\n");
            String body = Markdown.toHtml(String.join("\n\n", pages.full));
            Files.writeString(
                    directory.resolve("report.html"),
                    Resources.text("report.html").replace("<!-- body -->", body));
        }
    }

    /** A line for each row that misses its target. */
    public static List<String> shortfalls(Report report) {
        return report.sections().stream()
                .flatMap(section -> shortfalls(section.rows()).stream())
                .toList();
    }

    private static List<String> shortfalls(List<RowFigures> rows) {
        return rows.stream()
                .filter(row -> row.verdict() == Verdict.MISSED)
                .map(Tables::shortfall)
                .toList();
    }

    /** A Markdown list. Where the headings differ, it gives every variant. */
    public static String heading(List<Heading> headings) {
        return Markdown.list(Stream.of(
                "Command: " + variants(headings, each -> Markdown.code(each.command())),
                "Date: " + variants(headings, each -> Markdown.text(each.date())),
                "Machine: " + variants(headings, each -> Markdown.text(each.machine())),
                "JDK: " + variants(headings, each -> Markdown.text(each.jdk())),
                "Server: " + variants(headings, each -> Markdown.text(each.server())),
                "Per contender: " + variants(headings, each -> Markdown.text(each.schedule()))));
    }

    private static String variants(List<Heading> headings, Function<Heading, String> part) {
        return headings.stream().map(part).distinct().collect(joining("; "));
    }

    private void section(Section section, Map<String, String> headline) throws IOException {
        both("## " + Markdown.text(section.title()));
        both(heading(section.headings()));
        section.findings().forEach(finding -> both(Markdown.text(finding)));
        if (section.isMatrix()) {
            headline(section.rows(), headline);
            matrix(section.rows());
        }
        boolean oneRow = section.rows().size() == 1;
        for (Plot plot : section.plots()) {
            image(plot.file(), plot.title(), charts.of(plot));
            if (!oneRow) {
                both(Tables.of(plot));
            }
        }
        full.add("### Every contender");
        full.add(Tables.contenders(section.rows()));
        if (oneRow) {
            brief.add(Tables.contenders(section.rows()));
        }
    }

    private void headline(List<RowFigures> rows, Map<String, String> labels) throws IOException {
        Map<String, RowFigures> byLabel = new LinkedHashMap<>();
        labels.forEach((name, label) -> rows.stream()
                .filter(row -> row.name().equals(name) && row.rival(Role.PEER).isPresent())
                .forEach(row -> byLabel.put(label, row)));
        if (!byLabel.isEmpty()) {
            image("headline", "Redjay's throughput against the best peer", charts.headline(byLabel));
        }
    }

    private void matrix(List<RowFigures> rows) throws IOException {
        int groups = (rows.size() + MOST_ROWS_IN_A_CHART - 1) / MOST_ROWS_IN_A_CHART;
        for (int group = 0; group < groups; group++) {
            List<RowFigures> part = rows.subList(group * rows.size() / groups, (group + 1) * rows.size() / groups);
            String title = "Ratios from %s to %s"
                    .formatted(part.get(0).name(), part.getLast().name());
            image("ratios-" + (group + 1), title, charts.ratios(part));
        }
        both(Tables.summary(rows));
        both("A row is met when the target against every peer is, or that against a limit.");
        List<String> shortfalls = shortfalls(rows);
        if (!shortfalls.isEmpty()) {
            both("### Rows that miss their targets");
            both(Markdown.list(shortfalls.stream()));
        }
    }

    private void image(String name, String description, String svg) throws IOException {
        // The name may come from a file that someone has edited.
        String file = name.replaceAll("[^\\w-]", "-") + ".svg";
        Files.writeString(directory.resolve(file), svg + "\n");
        brief.add(Markdown.image(description, imageFolder + file));
        full.add(Markdown.image(
                description, "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg.getBytes(UTF_8))));
    }

    private void both(String block) {
        brief.add(block);
        full.add(block);
    }
}
