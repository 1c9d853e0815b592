package io.redjay.bench.study;

import io.redjay.bench.report.Plot;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import java.util.List;

/** Rows that answer one question, and what a report makes of them. */
public interface Study {

    String title();

    /** The words from which a contender's JVM makes this study again. */
    List<String> arguments();

    /** Cheap: the data is made when a contender is set up. */
    List<Row> rows();

    /** How long the contenders run, unless the user says otherwise. */
    Schedule schedule();

    /** From the rows that have ended so far, in which any contender may be absent. */
    default List<String> findings(List<RowFigures> ended) {
        return List.of();
    }

    /** From the same rows as {@link #findings}. */
    default List<Plot> plots(List<RowFigures> ended) {
        return List.of();
    }
}
