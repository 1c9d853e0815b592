package io.redjay.bench;

import io.redjay.bench.contenders.Labelled;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.Row.Goal;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.Growth;
import java.util.List;
import java.util.function.Function;

/** Redjay at ten times the usual size, against itself. Time and memory per entry may grow by half. */
final class GrowthRows {
    private record Size(String label, int times) implements Labelled {}

    private static final Size TENFOLD = new Size("Redjay", Growth.TIMES);
    private static final Size USUAL = new Size("Redjay, usual size", 1);

    private GrowthRows() {}

    static List<Row> all() {
        int batch = Growth.TIMES * Dataset.BATCH;
        return List.of(
                row("keys-hit", Redjay.DEFAULTS, Growth::keys, 1),
                row("caches-hit", Redjay.DEFAULTS, Growth::caches, 1),
                row("keys-hot-hit", Redjay.DEFAULTS, Growth::hotKeys, 1),
                row("caches-hot-hit", Redjay.DEFAULTS, Growth::cachesOfHotKeys, 1),
                row("keys-get", Redjay.NEAR_CACHE_OFF, Growth::keys, 1),
                row("caches-get", Redjay.NEAR_CACHE_OFF, Growth::caches, 1),
                row("batch-get-all", Redjay.NEAR_CACHE_OFF, Growth::getAll, batch),
                row("batch-put-all", Redjay.NEAR_CACHE_OFF, Growth::putAll, batch));
    }

    private static Row row(String name, Redjay redjay, Function<Growth, Workload> workload, int entries) {
        return new Lineup<>(
                        "10x-" + name,
                        TENFOLD,
                        (size, stage) -> workload.apply(new Growth(redjay, stage, size.times())))
                .peer(USUAL, Lineups.WITHIN_HALF_AGAIN)
                .goal(Goal.THROUGHPUT_AND_MEMORY)
                .entriesPerOperation(entries)
                .row("growth", 1);
    }
}
