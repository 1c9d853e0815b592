package io.redjay.bench.run;

import io.redjay.bench.measure.Paced;
import io.redjay.bench.measure.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one entrant did in a row, filled in as the rounds go by. */
final class Result {
    /** Less than this is the noise of a contender that allocates or keeps nothing. */
    private static final double SMALLEST_OBJECT_BYTES = 16;

    final Entrant entrant;

    /** In a closed loop. */
    final List<Sample> rounds = new ArrayList<>();

    /** Empty for single shots, and for a contender that times itself. */
    Optional<Paced> paced = Optional.empty();

    /** NaN unless the workload measures it. */
    double retainedBytesPerEntry = Double.NaN;

    Map<String, Double> extras = Map.of();

    boolean settled;
    boolean failed;

    Result(Entrant entrant) {
        this.entrant = entrant;
    }

    Sample total() {
        return rounds.stream().reduce(Sample.empty(), Sample::plus);
    }

    /** Whether this one's allocation and retained heap are within the other's, divided by the other's target. */
    boolean isAsLeanAs(Result other) {
        double target = other.entrant.target();
        return !exceeds(total().bytesPerOperation(), other.total().bytesPerOperation() / target)
                && !exceeds(retainedBytesPerEntry, other.retainedBytesPerEntry / target);
    }

    private static boolean exceeds(double bytes, double allowed) {
        return bytes > allowed && bytes >= SMALLEST_OBJECT_BYTES;
    }
}
