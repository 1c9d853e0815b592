package io.redjay.bench;

import static io.redjay.bench.Lineups.GET_AND_SET;
import static io.redjay.bench.Lineups.MANY;
import static io.redjay.bench.Lineups.TWICE;
import static io.redjay.bench.workloads.RawSockets.Command.GET;
import static io.redjay.bench.workloads.RawSockets.Command.SET;

import io.redjay.bench.contenders.CaffeineAndClock;
import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.Jedises;
import io.redjay.bench.contenders.Lettuces;
import io.redjay.bench.contenders.Redissons;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.Row.Goal;
import io.redjay.bench.run.Setting;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.Keys;
import io.redjay.bench.workloads.RawSockets;
import io.redjay.bench.workloads.RawSockets.Command;
import io.redjay.bench.workloads.StoreWorkloads;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Every row, with its contenders and targets. A target against the best of several peers is that target against
 * each. Within a family the one-thread row comes first, which leaves the JIT a free core while the code is cold.
 */
final class Rows {
    private static final int CROWD = 1_000;
    private static final int MILLIONS = 5_000_000;

    private final List<Row> rows = new ArrayList<>();

    private Rows() {}

    static List<Row> all() {
        Rows all = new Rows();
        all.hits();
        all.nearCacheUnderLoad();
        all.remote();
        all.singleServer();
        all.longRoundTrip();
        all.crowds();
        all.bulk();
        all.rows.addAll(JCacheRows.all());
        all.typedKeysAndValues();
        all.largeValues();
        all.millionsOfKeys();
        all.rows.addAll(GrowthRows.all());
        all.rows.addAll(AnnotationRows.all());
        all.rows.addAll(BeyondJCacheRows.all());
        all.rows.addAll(HibernateRows.all());
        return List.copyOf(all.rows);
    }

    private void hits() {
        for (int threads : List.of(1, 2)) {
            Lineup<Contender> hit = Lineups.hits("near-hit", Dataset::strings)
                    .goal(Goal.THROUGHPUT_WITHOUT_ALLOCATION)
                    .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, 3)
                    .peer(Redissons.LOCAL_MAP, 3);
            rows.add(hit.row("near-hit", threads));
        }
        rows.add(Lineups.hits("100k-keys-hit", () -> Dataset.strings().sized(100_000))
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, TWICE)
                .row("near-hit", 1));
        Contender caffeine = new CaffeineAndClock();
        rows.add(new Lineup<Contender>("near-get-all", Redjay.DEFAULTS, StoreWorkloads::getAll)
                .entriesPerOperation(Dataset.BATCH)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, TWICE)
                .limit(caffeine, Limits.NEAR)
                .row("near-hit", 1));
    }

    private void nearCacheUnderLoad() {
        rows.add(new Lineup<Contender>("zipf-95-5", Redjay.DEFAULTS, StoreWorkloads::readMostly)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, TWICE)
                .peer(Redissons.LOCAL_MAP, TWICE)
                .peer(Jedises.CLIENT_SIDE_CACHE, TWICE)
                .row("defaults", MANY));
        nearCacheAsPureCost("write-heavy", StoreWorkloads::writeMostly, SET);
        nearCacheAsPureCost("cold-read", StoreWorkloads::coldGet, GET);
    }

    private void nearCacheAsPureCost(String name, BiFunction<Contender, Stage, Workload> workload, Command command) {
        for (int threads : List.of(1, MANY)) {
            rows.add(new Lineup<>(name, Redjay.DEFAULTS, workload)
                    .peer(Jedises.POOLED, TWICE)
                    .limit(Limits.trips(threads, command))
                    .row("defaults", threads));
        }
    }

    private void remote() {
        for (Command command : GET_AND_SET) {
            rows.add(Lineups.remote("remote", command, Dataset::strings)
                    .peer(Jedises.POOLED, Limits.NEAR)
                    .peer(Redissons.JCACHE)
                    .limit(Limits.trips(1, command))
                    .row("remote", 1));
        }
        GET_AND_SET.forEach(
                command -> rows.add(Lineups.remote("remote", command, MANY).row("remote", MANY)));
        for (Command command : GET_AND_SET) {
            varied("string-16b", command, () -> Dataset.strings(16));
            varied("string-4kb", command, () -> Dataset.strings(4_000));
        }
        varied("100k-keys", GET, () -> Dataset.strings().sized(100_000));
    }

    private void varied(String name, Command command, Supplier<Dataset<String, ?>> data) {
        rows.add(Lineups.remote(name, command, data)
                .peer(Jedises.POOLED, TWICE)
                .limit(Limits.trips(MANY, data, command))
                .row("remote", MANY));
    }

    private void singleServer() {
        Setting single = Setting.USUAL.onSingleServer();
        for (int threads : List.of(1, MANY)) {
            for (Command command : GET_AND_SET) {
                Lineup<Contender> lineup = Lineups.remote("single-server", command, threads);
                if (threads == 1) {
                    // With many callers it is no ceiling: it does not put their commands into one write.
                    Limits.redisBenchmark(command).ifPresent(lineup::limit);
                }
                rows.add(lineup.on(single).row("remote", threads));
            }
        }
    }

    private void longRoundTrip() {
        rows.add(Lineups.remote("rtt-1ms", GET, 1).on(Lineups.DISTANT).row("remote", 1));
        // The proxy's work for each connection holds back a pool, so Lettuce may be the better peer.
        rows.add(Lineups.remote("rtt-1ms", GET, Dataset::strings)
                .peer(Jedises.POOLED, TWICE)
                .peer(Lettuces.SHARED, TWICE)
                .limit(Limits.of("bare pipeline", stage -> new RawSockets(stage).pipelined(GET)))
                .on(Lineups.DISTANT)
                .row("remote", MANY));
    }

    private void crowds() {
        GET_AND_SET.forEach(command -> rows.add(crowd("remote", command).row("remote", CROWD)));
        Setting virtual = Setting.USUAL.withVirtualCallers();
        rows.add(Lineups.remote("virtual", GET, 1).on(virtual).row("virtual", 1));
        GET_AND_SET.forEach(
                command -> rows.add(crowd("virtual", command).on(virtual).row("virtual", CROWD)));
    }

    private static Lineup<Contender> crowd(String prefix, Command command) {
        return Lineups.remote(prefix, command, CROWD).peer(Lettuces.SHARED, TWICE);
    }

    private void bulk() {
        for (Command command : GET_AND_SET) {
            rows.add(Lineups.bulk("", command)
                    .peer(Jedises.PIPELINE_SHARED_EXECUTOR, TWICE)
                    .peer(Jedises.PIPELINE_CALLER_THREAD, TWICE)
                    .peer(Redissons.MAP, TWICE)
                    .peer(Redissons.JCACHE)
                    .row("bulk", 1));
        }
        rows.add(Lineups.bulk("rtt-1ms-", GET)
                .peer(Jedises.PIPELINE_SHARED_EXECUTOR, TWICE)
                .peer(Redissons.MAP, TWICE)
                .on(Lineups.DISTANT)
                .row("bulk", 1));
        for (Command command : GET_AND_SET) {
            rows.add(Lineups.bulk("single-server-", command)
                    .peer(Jedises.POOLED, TWICE)
                    .peer(Redissons.MAP, TWICE)
                    .on(Setting.USUAL.onSingleServer())
                    .row("bulk", 1));
        }
    }

    private void typedKeysAndValues() {
        // RLocalCachedMap hands one instance to all callers, which is only comparable when nobody can change it.
        rows.add(Lineups.hits("order-mutable-hit", Dataset::mutableOrders)
                .peer(Jedises.CLIENT_SIDE_CACHE, 4)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS)
                .row("typed-hit", 1));
        rows.add(Lineups.hits("order-immutable-hit", Dataset::immutableOrders)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, TWICE)
                .row("typed-hit", 1));
        forEachKeyType((name, data) -> rows.add(Lineups.hits(name + "-hit", data)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, TWICE)
                .row("typed-hit", 1)));
        GET_AND_SET.forEach(command -> typed("order-mutable", command, Dataset::mutableOrders));
        GET_AND_SET.forEach(command -> typed("order-immutable", command, Dataset::immutableOrders));
        forEachKeyType((name, data) -> typed(name, GET, data));
    }

    private static void forEachKeyType(BiConsumer<String, Supplier<Dataset<?, ?>>> action) {
        action.accept("long-key", () -> Dataset.strings().keyedBy(Keys.LONGS));
        action.accept("uuid-key", () -> Dataset.strings().keyedBy(Keys.UUIDS));
        action.accept("record-key", () -> Dataset.strings().keyedBy(Keys.RECORDS));
    }

    private void typed(String name, Command command, Supplier<Dataset<?, ?>> data) {
        rows.add(Lineups.remote(name, command, data)
                .peer(Jedises.POOLED, TWICE)
                .limit(Limits.trips(MANY, command))
                .row("typed-remote", MANY));
    }

    private void largeValues() {
        for (int size : List.of(100_000, 1_000_000, 5_000_000)) {
            String label = size < 1_000_000 ? size / 1_000 + "kb" : size / 1_000_000 + "mb";
            Supplier<Dataset<String, ?>> bytes = () -> Dataset.randomBytes(size);
            GET_AND_SET.forEach(command -> rows.add(Lineups.remote("bytes-" + label, command, bytes)
                    .peer(Jedises.POOLED, 1)
                    .limit(Limits.trips(1, bytes, command))
                    .row("large", 1)));
            // No ceiling, and so no target: on loopback, a client that does not compress is faster.
            GET_AND_SET.forEach(command -> rows.add(Lineups.remote("json-" + label, command, () -> Dataset.json(size))
                    .peer(Jedises.POOLED, TWICE)
                    .limit(Jedises.WITH_LZ4, Entrant.NO_TARGET)
                    .row("large", 1)));
        }
        rows.add(new Lineup<Contender>(
                        "small-get-beside-2mb", Redjay.NEAR_CACHE_OFF, StoreWorkloads::getBesideLargeValues)
                .goal(Goal.P99)
                .peer(Jedises.POOLED, 1)
                .row("large", 1));
    }

    private void millionsOfKeys() {
        Supplier<Dataset<?, ?>> data = () -> Dataset.strings().sized(MILLIONS);
        Setting roomy = Setting.USUAL.withHeapGib(2);
        rows.add(Lineups.remote("5m-keys", GET, data)
                .peer(Jedises.POOLED, TWICE)
                .limit(Limits.trips(MANY, GET))
                .on(roomy)
                .row("millions", MANY));
        rows.add(new Lineup<Contender>(
                        "5m-keys-zipf",
                        Redjay.DEFAULTS,
                        (contender, stage) -> StoreWorkloads.skewedGet(contender, stage, data.get()))
                .peer(Jedises.CLIENT_SIDE_CACHE, TWICE)
                .on(roomy)
                .row("millions", MANY));
    }
}
