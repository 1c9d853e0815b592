package io.redjay.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.redjay.bench.report.Plot.Series;
import io.redjay.bench.report.Plot.Shape;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Figures;
import io.redjay.bench.run.Figures.Latency;
import io.redjay.bench.run.Figures.Measured;
import io.redjay.bench.run.Row.Goal;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.RowFigures.Verdict;
import io.redjay.bench.run.Spread;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagesTest {
    private static final String MARKUP = "<script>a|b & *c*</script>";
    private static final Heading HEADING = new Heading("bench -r '`" + MARKUP + "'", "today", "m", "j", MARKUP, "s");
    private static final Measured MEASURED = new Measured(
            true, new Spread(1000, 900, 1100), new Latency(2_000, 9_000, 500.0, true), 1500.0, 64, null, Map.of());

    @TempDir
    Path directory;

    @Test
    void readsBackWhatItSavedAndLetsALaterRowReplaceItsNamesake() throws Exception {
        Report first = matrix(row("a", 1.5, Verdict.MISSED), row("b", 1.2, Verdict.MISSED));
        first.save(directory.resolve("1.json"));
        matrix(row("a", 3, Verdict.MET)).save(directory.resolve("2.json"));

        assertThat(Report.read(List.of(directory.resolve("1.json")))).isEqualTo(first);
        assertThat(Pages.shortfalls(Report.read(List.of(directory.resolve("1.json"), directory.resolve("2.json")))))
                .containsExactly("`b`: 1.2x (1-4) peer, for a target of 2x");
    }

    @Test
    void namesAFileThatIsNoReport() throws Exception {
        Path other = Files.writeString(directory.resolve("other.json"), "{}");

        assertThatIOException().isThrownBy(() -> Report.read(List.of(other))).withMessageContaining("other.json");
    }

    @Test
    void sumsARowUpWithThePeerThatSetsItsTargetAndAnyFasterOne() {
        assertThat(Tables.summary(List.of(row("a", 1.5, Verdict.MISSED))))
                .endsWith("| `a` | 1k ±10% | 2 µs / 9 µs @ 500 | 1.5 µs | 64 B |  |"
                        + " 1.5x (1-4) peer; 1.1x (1-4) unsafe peer | 0.5x (1-4) bare | **missed** |");
    }

    @Test
    void drawsEveryKindOfChartAndKeepsTextAsText() throws Exception {
        List<Plot> plots = Arrays.stream(Shape.values())
                .map(shape -> new Plot(
                        shape.name(),
                        MARKUP,
                        shape,
                        Unit.COUNT,
                        "steps",
                        List.of("1", "2"),
                        List.of(new Series(MARKUP, Arrays.asList(5.0, null)))))
                .toList();
        List<Run> runs = new ArrayList<>(matrix(row("a", 1.5, Verdict.MISSED)).runs());
        runs.add(new Run(MARKUP, HEADING, List.of(), List.of(MARKUP), plots));

        Pages.write(new Report(runs), directory, "charts/", Map.of("a", MARKUP));

        for (Shape shape : Shape.values()) {
            assertThat(textOf(shape + ".svg")).contains(MARKUP).doesNotContain("NaN");
        }
        assertThat(textOf("headline.svg")).contains(MARKUP, "1.5x peer");
        assertThat(textOf("ratios-1.svg")).contains("1.5x", "50%");
        assertThat(directory.resolve("report.md")).content().contains("(charts/ratios-1.svg)");
        assertThat(Files.readString(directory.resolve("report.html")))
                .contains("<img src=\"data:image/svg+xml;base64,", "<th align=\"right\">&lt;script&gt;a|b &amp; *c*")
                .doesNotContain("<script", "href=")
                .doesNotContainPattern("src=\"(?!data:)");
    }

    private String textOf(String svg) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(directory.resolve(svg).toFile())
                .getDocumentElement()
                .getTextContent();
    }

    private static Report matrix(RowFigures... rows) {
        return new Report(List.of(new Run("matrix", HEADING, List.of(rows), List.of(), List.of())));
    }

    private static RowFigures row(String name, double ratio, Verdict verdict) {
        return new RowFigures(
                name,
                Goal.THROUGHPUT,
                verdict,
                List.of(
                        new Figures("Redjay", Role.SUBJECT, 0, MEASURED, null),
                        new Figures("peer", Role.PEER, 2, MEASURED, new Spread(ratio, 1, 4)),
                        new Figures("unsafe peer", Role.PEER, 0, MEASURED, new Spread(1.1, 1, 4)),
                        new Figures("bare", Role.LIMIT, 0, MEASURED, new Spread(0.5, 1, 4))));
    }
}
