package io.redjay.bench;

import static io.redjay.bench.Lineups.TWICE;
import static io.redjay.bench.workloads.RawSockets.Command.GET;
import static io.redjay.bench.workloads.RawSockets.Command.SET;

import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Row;
import io.redjay.bench.workloads.AsyncCalls;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.Million;
import io.redjay.bench.workloads.RawSockets.Command;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The rows for what {@code RedjayCache} adds. */
final class BeyondJCacheRows {
    /** A million copies need more than the default tenth of the heap. */
    private static final Redjay ROOMY = new Redjay(Map.of("redjay.near-cache-memory", "600MiB"));

    private BeyondJCacheRows() {}

    static List<Row> all() {
        return List.of(
                async("get", AsyncCalls::get, GET),
                async("put", AsyncCalls::put, SET),
                async("get-all", AsyncCalls::getAll, GET),
                row(
                        "preload",
                        Million.ENTRIES,
                        new Entrant(
                                "Redjay",
                                Role.SUBJECT,
                                Entrant.NO_TARGET,
                                stage -> new Million(ROOMY, stage, Million::preload)),
                        new Entrant(
                                "getAll into the near cache",
                                Role.PEER,
                                0.5,
                                stage -> new Million(ROOMY, stage, Million::getAll)),
                        new Entrant(
                                "getAll, near cache off",
                                Role.PEER,
                                Entrant.NO_TARGET,
                                stage -> new Million(Redjay.NEAR_CACHE_OFF, stage, Million::getAll))));
    }

    private static Row async(String name, Function<AsyncCalls, Workload> workload, Command command) {
        return new Lineup<>(
                        "async-" + name,
                        AsyncCalls.REDJAY,
                        (client, stage) -> workload.apply(new AsyncCalls(client, stage)))
                .peer(AsyncCalls.LETTUCE, TWICE)
                .limit(Limits.batches(Dataset.BATCH, command))
                .entriesPerOperation(Dataset.BATCH)
                .row("async", 1);
    }

    private static Row row(String name, int entries, Entrant... entrants) {
        return new Row(name + "/1t", name, 1, entries, Row.Goal.THROUGHPUT, List.of(entrants));
    }
}
