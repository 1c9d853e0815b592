package io.redjay.bench;

import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Row;
import io.redjay.bench.workloads.AsyncGets;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.Million;
import io.redjay.bench.workloads.RawSockets;
import java.util.List;
import java.util.Map;

/** The rows for what {@code RedjayCache} adds. */
final class BeyondJCacheRows {
    /** A million copies need more than the default tenth of the heap. */
    private static final Redjay ROOMY = new Redjay(Map.of("redjay.near-cache-memory", "600MiB"));

    private BeyondJCacheRows() {}

    static List<Row> all() {
        return List.of(
                row(
                        "async-get",
                        Dataset.BATCH,
                        new Entrant(
                                "Redjay",
                                Role.SUBJECT,
                                Entrant.NO_TARGET,
                                stage -> AsyncGets.of(Redjay.NEAR_CACHE_OFF, stage)),
                        new Entrant("Lettuce", Role.PEER, 2, AsyncGets::ofLettuce),
                        new Entrant(
                                "raw sockets",
                                Role.LIMIT,
                                Rows.NEAR_THE_LIMIT,
                                stage -> new RawSockets(stage).getAll())),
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

    private static Row row(String name, int entries, Entrant... entrants) {
        return new Row(name + "/1t", name, 1, entries, Row.Goal.THROUGHPUT, List.of(entrants));
    }
}
