package io.redjay.bench;

import io.redjay.bench.contenders.SpringCaches;
import io.redjay.bench.run.Row;
import io.redjay.bench.workloads.AnnotatedCalls;
import java.util.ArrayList;
import java.util.List;

/** Calls of annotated methods in Spring, where only the cache manager differs between the contenders. */
final class AnnotationRows {
    private static final double WITHIN_HALF_AGAIN = 1 / 1.5;
    private static final double FAR_AHEAD = 20;

    /** A miss and a put are two round trips, and a third is allowed for the lease. */
    private static final double ONE_MORE_THAN_TWO = 2.0 / 3;

    /** By default Spring Data Redis does not wait for its put. */
    private static final double ONE_MORE_THAN_ONE = 0.5;

    private AnnotationRows() {}

    static List<Row> all() {
        List<Row> rows = new ArrayList<>();
        for (AnnotatedCalls call : AnnotatedCalls.values()) {
            rows.add(new Lineup<>("spring-" + call.label() + "-warm", SpringCaches.REDJAY, call::warm)
                    .peer(SpringCaches.CAFFEINE, WITHIN_HALF_AGAIN)
                    .peer(SpringCaches.SPRING_DATA_REDIS, FAR_AHEAD)
                    .peer(SpringCaches.REDISSON, FAR_AHEAD)
                    .row("spring-warm", 1));
        }
        for (AnnotatedCalls call : List.of(AnnotatedCalls.CACHEABLE, AnnotatedCalls.SYNC)) {
            rows.add(new Lineup<>("spring-" + call.label() + "-cold", SpringCaches.REDJAY, call::cold)
                    .peer(
                            SpringCaches.SPRING_DATA_REDIS,
                            call == AnnotatedCalls.SYNC ? ONE_MORE_THAN_TWO : ONE_MORE_THAN_ONE)
                    .peer(SpringCaches.SPRING_DATA_REDIS_IMMEDIATE, ONE_MORE_THAN_TWO)
                    .peer(SpringCaches.REDISSON, ONE_MORE_THAN_TWO)
                    .row("spring-cold", 1));
        }
        return rows;
    }
}
