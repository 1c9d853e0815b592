package io.redjay.bench.run;

import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.function.Function;

/**
 * A contender in a row.
 *
 * @param target the least ratio of Redjay to this contender, or {@link #NO_TARGET}
 * @param setUp connects and loads the data; called in the contender's own JVM
 */
public record Entrant(String name, Role role, double target, Function<Stage, Workload> setUp) {
    public static final double NO_TARGET = 0;

    /** A row meets its target when Redjay reaches that of every peer, or that of a limit. */
    public enum Role {
        SUBJECT,
        PEER,
        LIMIT
    }

    boolean hasTarget() {
        return target > NO_TARGET;
    }
}
