package io.redjay.bench;

import static io.redjay.bench.Lineups.TWICE;
import static io.redjay.bench.workloads.RawSockets.Command.GET;
import static io.redjay.bench.workloads.RawSockets.Command.SET;

import io.redjay.bench.contenders.Beans;
import io.redjay.bench.contenders.Injectors;
import io.redjay.bench.contenders.SpringCaches;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Row;
import io.redjay.bench.workloads.AnnotatedCalls;
import io.redjay.bench.workloads.Dataset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** Calls of annotated methods. In Spring only the cache manager differs between the contenders. */
final class AnnotationRows {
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
                    .peer(SpringCaches.CAFFEINE, Lineups.WITHIN_HALF_AGAIN)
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
        rows.add(write("put", AnnotatedCalls::put));
        rows.add(write("evict", AnnotatedCalls::evict));
        for (Injectors injector : Injectors.values()) {
            rows.add(cacheResult(
                    injector, "warm", AnnotatedCalls.CACHE_RESULT::warm, Limits.caffeine(Dataset::strings)));
            rows.add(cacheResult(injector, "cold", AnnotatedCalls.CACHE_RESULT::cold, Limits.trips(1, GET, SET)));
        }
        return rows;
    }

    /** Against the peers that wait for Redis, as Redjay does. One that does not wait only fills a queue. */
    private static Row write(String name, BiFunction<Beans, Stage, Workload> workload) {
        return new Lineup<>("spring-" + name, SpringCaches.REDJAY, workload)
                .peer(SpringCaches.SPRING_DATA_REDIS_IMMEDIATE, TWICE)
                .peer(SpringCaches.REDISSON, TWICE)
                .limit(Limits.trips(1, SET))
                .row("spring-cold", 1);
    }

    /** No peer has interceptors for CDI or Guice, so the peer is the same annotation in Spring. */
    private static Row cacheResult(
            Injectors injector, String state, BiFunction<Beans, Stage, Workload> workload, Entrant limit) {
        return new Lineup<>(injector.name().toLowerCase(Locale.ROOT) + "-cache-result-" + state, injector, workload)
                .peer(SpringCaches.SPRING_DATA_REDIS, TWICE)
                .limit(limit)
                .row("injectors", 1);
    }
}
