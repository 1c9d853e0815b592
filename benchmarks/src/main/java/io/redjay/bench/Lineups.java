package io.redjay.bench;

import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.Jedises;
import io.redjay.bench.contenders.Redissons;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Setting;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.RawSockets.Command;
import io.redjay.bench.workloads.StoreWorkloads;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The workloads that many rows share, with Redjay set up for them. */
final class Lineups {
    static final int MANY = 32;

    /** The usual target against a peer. */
    static final double TWICE = 2;

    static final double WITHIN_HALF_AGAIN = 1 / 1.5;

    static final Setting DISTANT = Setting.USUAL.withAddedRoundTrip(Duration.ofMillis(1));

    static final List<Command> GET_AND_SET = List.of(Command.GET, Command.SET);

    private Lineups() {}

    static Lineup<Contender> hits(String name, Supplier<Dataset<?, ?>> data) {
        return new Lineup<Contender>(
                        name, Redjay.DEFAULTS, (contender, stage) -> StoreWorkloads.hit(contender, stage, data.get()))
                .limit(Limits.caffeine(data));
    }

    /** Named {@code prefix-get} or {@code prefix-put}. */
    static Lineup<Contender> remote(String prefix, Command command, Supplier<? extends Dataset<?, ?>> data) {
        return new Lineup<>(
                prefix + "-" + verb(command),
                Redjay.NEAR_CACHE_OFF,
                (contender, stage) -> command == Command.GET
                        ? StoreWorkloads.get(contender, stage, data.get())
                        : StoreWorkloads.put(contender, stage, data.get()));
    }

    /** Of the usual strings, against pooled Jedis and the bare exchange. */
    static Lineup<Contender> remote(String prefix, Command command, int threads) {
        return remote(prefix, command, Dataset::strings)
                .peer(Jedises.POOLED, TWICE)
                .limit(Limits.trips(threads, command));
    }

    /** Named {@code get-all} or {@code put-all}, after the prefix. */
    static Lineup<Contender> bulk(String prefix, Command command) {
        return new Lineup<Contender>(
                        prefix + verb(command) + "-all",
                        Redjay.NEAR_CACHE_OFF,
                        command == Command.GET ? StoreWorkloads::getAll : StoreWorkloads::putAll)
                .entriesPerOperation(Dataset.BATCH)
                .limit(Limits.batches(Dataset.BATCH, command));
    }

    static Lineup<JCacheContender> jcache(String name, BiFunction<JCacheContender, Stage, Workload> workload) {
        return new Lineup<>(name, Redjay.DEFAULTS, workload).peer(Redissons.JCACHE, TWICE);
    }

    private static String verb(Command command) {
        return command == Command.GET ? "get" : "put";
    }
}
