package io.redjay.bench.run;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Row.Goal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a report says of one row. */
public record RowFigures(String name, Goal goal, Verdict verdict, List<Figures> contenders) {

    /** Whether Redjay reached the row's target. */
    public enum Verdict {
        MET,
        MISSED,
        /** The row has no target, or a contender that the verdict depends on did not run. */
        NONE
    }

    public Optional<Figures> subject() {
        return contenders.stream().filter(each -> each.role() == Role.SUBJECT).findFirst();
    }

    /** The contender in this role that Redjay is least ahead of. */
    public Optional<Figures> fastest(Role role) {
        return fastest(compared(role));
    }

    /** As {@link #fastest}, but one with a target comes first, since the others may do less than Redjay does. */
    public Optional<Figures> rival(Role role) {
        return fastest(compared(role).filter(Figures::hasTarget)).or(() -> fastest(role));
    }

    public Optional<Figures> named(String contender) {
        return contenders.stream().filter(each -> each.name().equals(contender)).findFirst();
    }

    /** Empty if that contender was not chosen, or failed. */
    public Optional<Figures.Measured> of(String contender) {
        return named(contender).map(Figures::measured);
    }

    public List<Figures> failures() {
        return contenders.stream().filter(each -> each.measured() == null).toList();
    }

    private Stream<Figures> compared(Role role) {
        return contenders.stream().filter(each -> each.role() == role && each.ratio() != null);
    }

    private static Optional<Figures> fastest(Stream<Figures> compared) {
        return compared.min(comparingDouble(each -> requireNonNull(each.ratio()).median()));
    }
}
