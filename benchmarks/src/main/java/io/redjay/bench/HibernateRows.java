package io.redjay.bench;

import io.redjay.bench.hibernate.SecondLevelCache;
import io.redjay.bench.hibernate.Transactions;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Transactions on PostgreSQL, where only the second-level cache differs between the contenders. */
final class HibernateRows {
    private HibernateRows() {}

    static List<Row> all() {
        List<Row> rows = new ArrayList<>();
        for (int threads : List.of(1, 16)) {
            rows.add(row("find-1", threads, transactions -> transactions.find(1), 4, 1));
            rows.add(row("find-10", threads, transactions -> transactions.find(10), 10, 1));
            rows.add(row("query-20", threads, Transactions::query, 4, 1));
            rows.add(row("find-and-update", threads, Transactions::findAndUpdate, 2, Entrant.NO_TARGET));
            rows.add(row("cold-find", threads, Transactions::coldFind, 1, Entrant.NO_TARGET));
        }
        return rows;
    }

    private static Row row(
            String name,
            int threads,
            Function<Transactions, Workload> workload,
            double againstRedisson,
            double againstNoCache) {
        List<Entrant> entrants = new ArrayList<>();
        for (SecondLevelCache cache : SecondLevelCache.values()) {
            Function<Stage, Workload> setUp = stage -> workload.apply(new Transactions(cache, stage));
            entrants.add(
                    switch (cache) {
                        case REDJAY -> new Entrant(cache.label, Entrant.Role.SUBJECT, Entrant.NO_TARGET, setUp);
                        case REDISSON, REDISSON_NATIVE ->
                            new Entrant(cache.label, Entrant.Role.PEER, againstRedisson, setUp);
                        case CAFFEINE -> new Entrant(cache.label, Entrant.Role.LIMIT, Limits.NEAR, setUp);
                        case NONE -> new Entrant(cache.label, Entrant.Role.PEER, againstNoCache, setUp);
                    });
        }
        return new Row(
                "hibernate-" + name + "/" + threads + "t", "hibernate", threads, 1, Row.Goal.THROUGHPUT, entrants);
    }
}
