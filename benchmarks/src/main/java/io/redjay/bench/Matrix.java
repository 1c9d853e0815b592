package io.redjay.bench;

import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.study.Study;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** The project's own table: those of the {@link Rows} whose names contain a match. */
record Matrix(Pattern filter) implements Study {
    static final String NAME = "matrix";

    @Override
    public String title() {
        return "The matrix";
    }

    @Override
    public List<String> arguments() {
        return List.of(NAME, filter.pattern());
    }

    @Override
    public List<Row> rows() {
        return Rows.all().stream()
                .filter(row -> filter.matcher(row.name()).find())
                .toList();
    }

    @Override
    public Schedule schedule() {
        return new Schedule(Duration.ofSeconds(15), 8, Duration.ofMillis(150));
    }
}
