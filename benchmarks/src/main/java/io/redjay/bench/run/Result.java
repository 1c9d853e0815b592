package io.redjay.bench.run;

import io.redjay.bench.measure.Sample;
import java.util.ArrayList;
import java.util.List;

/** What one entrant did in a row, filled in as the rounds go by. */
final class Result {
    final Entrant entrant;
    final List<Sample> rounds = new ArrayList<>();
    boolean settled;
    boolean failed;

    Result(Entrant entrant) {
        this.entrant = entrant;
    }

    Sample total() {
        return rounds.stream().reduce(Sample.empty(), Sample::plus);
    }
}
