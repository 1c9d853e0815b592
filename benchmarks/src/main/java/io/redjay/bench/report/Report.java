package io.redjay.bench.report;

import io.redjay.bench.run.RowFigures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Runs, as they are kept in a JSON file. Every other output is made from this. */
public record Report(List<Run> runs) {
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    /** Reads the runs of all these files, in their order. */
    public static Report read(List<Path> files) throws IOException {
        List<Run> runs = new ArrayList<>();
        for (Path file : files) {
            try {
                runs.addAll(JSON.readValue(file, Report.class).runs());
            } catch (JacksonException e) {
                throw new IOException(file + " cannot be read as a report.json: " + e.getOriginalMessage(), e);
            }
        }
        return new Report(runs);
    }

    public boolean hasRow(String name) {
        return runs.stream()
                .flatMap(run -> run.rows().stream())
                .anyMatch(row -> row.name().equals(name));
    }

    /** Replaces the file in one step, so that an interrupt leaves the old one or the new. */
    public void save(Path file) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".part");
        Files.writeString(draft, JSON.writeValueAsString(this));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Matrix runs of one title are joined, and a later row replaces its namesake. Other runs replace theirs whole. */
    List<Section> sections() {
        Map<String, Section> byTitle = new LinkedHashMap<>();
        for (Run run : runs) {
            Section section = new Section(run.title(), List.of(run.heading()), run.rows(), run.findings(), run.plots());
            byTitle.merge(run.title(), section, (earlier, later) -> later.isMatrix() ? earlier.with(later) : later);
        }
        return List.copyOf(byTitle.values());
    }

    /** What stands under one title. */
    record Section(
            String title, List<Heading> headings, List<RowFigures> rows, List<String> findings, List<Plot> plots) {

        boolean isMatrix() {
            return plots.isEmpty();
        }

        private Section with(Section later) {
            List<Heading> allHeadings = new ArrayList<>(headings);
            allHeadings.addAll(later.headings);
            Map<String, RowFigures> byName = new LinkedHashMap<>();
            rows.forEach(row -> byName.put(row.name(), row));
            later.rows.forEach(row -> byName.put(row.name(), row));
            return new Section(title, allHeadings, List.copyOf(byName.values()), later.findings, later.plots);
        }
    }
}
