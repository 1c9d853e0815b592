package io.redjay.bench.run;

import io.redjay.bench.measure.Paced;
import io.redjay.bench.measure.Sample;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Figures.Latency;
import io.redjay.bench.run.Figures.Measured;
import io.redjay.bench.run.Row.Goal;
import io.redjay.bench.run.RowFigures.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The arithmetic of a finished row: rates, ratios and the verdict. */
public final class Outcome {
    final Row row;
    final List<Result> results;

    Outcome(Row row, List<Result> results) {
        this.row = row;
        this.results = results;
    }

    public RowFigures figures() {
        Verdict verdict =
                meetsTarget().map(met -> met ? Verdict.MET : Verdict.MISSED).orElse(Verdict.NONE);
        List<Figures> contenders = results.stream()
                .map(result -> new Figures(
                        result.entrant.name(),
                        result.entrant.role(),
                        result.entrant.target(),
                        result.failed ? null : measured(result),
                        ratioTo(result).orElse(null)))
                .toList();
        return new RowFigures(row.name(), row.goal(), verdict, contenders);
    }

    private Measured measured(Result result) {
        Sample total = result.total();
        Map<String, Double> extras = new TreeMap<>(result.extras);
        extras.put("B of heap per entry", result.retainedBytesPerEntry);
        extras.values().removeIf(value -> !Double.isFinite(value));
        return new Measured(
                result.settled,
                Spread.of(result.rounds.stream().mapToDouble(round -> row.entries() * round.operationsPerSecond())),
                latency(result.paced.map(Paced::latencies).orElse(total.latencies()), result.paced),
                ifKnown(total.clientCpuNanosPerOperation()),
                total.bytesPerOperation(),
                ifKnown(total.serverCpuNanosPerOperation()),
                extras);
    }

    private static @Nullable Latency latency(Histogram nanos, Optional<Paced> paced) {
        return nanos.getTotalCount() == 0
                ? null
                : new Latency(
                        nanos.getValueAtPercentile(50),
                        nanos.getValueAtPercentile(99),
                        paced.map(Paced::callsPerSecond).orElse(null),
                        paced.map(Paced::keptUp).orElse(true));
    }

    private static @Nullable Double ifKnown(double value) {
        return Double.isFinite(value) ? value : null;
    }

    /** How many times better Redjay did. Rounds are paired, so that the machine's drift cancels out. */
    Optional<Spread> ratioTo(Result other) {
        return subject()
                .filter(subject -> !subject.equals(other) && !other.failed)
                .map(subject -> Spread.of(IntStream.range(0, subject.rounds.size())
                        .mapToDouble(round -> score(subject.rounds.get(round)) / score(other.rounds.get(round)))));
    }

    boolean reachesTargetOf(Result other) {
        return ratioTo(other)
                .filter(ratio -> ratio.median() >= other.entrant.target())
                .isPresent();
    }

    /** Empty when Redjay, or a contender that the verdict depends on, did not run. */
    Optional<Boolean> meetsTarget() {
        List<Result> peers = withTarget(Role.PEER);
        long wanted = row.entrants().stream()
                .filter(entrant -> entrant.role() == Role.PEER && entrant.hasTarget())
                .count();
        boolean nearLimit = withTarget(Role.LIMIT).stream().anyMatch(this::reachesTargetOf);
        if (!nearLimit && (peers.isEmpty() || peers.size() < wanted)) {
            return Optional.empty();
        }
        boolean fastEnough = nearLimit || peers.stream().allMatch(this::reachesTargetOf);
        return subject()
                .map(subject -> fastEnough
                        && (row.goal() != Goal.THROUGHPUT_AND_MEMORY
                                || peers.stream().allMatch(subject::isAsLeanAs))
                        && (row.goal() != Goal.THROUGHPUT_WITHOUT_ALLOCATION
                                || subject.total().bytesPerOperation() < 1));
    }

    private double score(Sample round) {
        return row.goal() == Goal.P99 ? 1.0 / round.latencies().getValueAtPercentile(99) : round.operationsPerSecond();
    }

    private Optional<Result> subject() {
        return results.stream()
                .filter(result -> result.entrant.role() == Role.SUBJECT && !result.failed)
                .findFirst();
    }

    private List<Result> withTarget(Role role) {
        return results.stream()
                .filter(result -> result.entrant.role() == role && result.entrant.hasTarget() && !result.failed)
                .toList();
    }
}
