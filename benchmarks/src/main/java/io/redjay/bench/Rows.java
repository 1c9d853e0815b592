package io.redjay.bench;

import static javax.cache.expiry.Duration.ONE_HOUR;

import io.redjay.bench.contenders.CaffeineAndClock;
import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.Jedises;
import io.redjay.bench.contenders.Redissons;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.Row.Goal;
import io.redjay.bench.workloads.BareJedis;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.JCacheWorkloads;
import io.redjay.bench.workloads.ListenedPuts;
import io.redjay.bench.workloads.RawSockets;
import io.redjay.bench.workloads.StoreWorkloads;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;

/**
 * Every row, with its contenders and targets. A target against the best of several peers is that target against
 * each. Within a family the one-thread row comes first, which leaves the JIT a free core while the code is cold.
 */
final class Rows {
    private static final int MANY = 32;
    static final double NEAR_THE_LIMIT = 0.85;

    private final List<Row> rows = new ArrayList<>();

    private Rows() {}

    static List<Row> all() {
        Rows all = new Rows();
        all.nearCache();
        all.remote();
        all.bulk();
        all.jcacheOperations();
        all.jcacheHits();
        all.orders();
        all.largeValues();
        all.rows.addAll(AnnotationRows.all());
        all.rows.addAll(BeyondJCacheRows.all());
        all.rows.addAll(HibernateRows.all());
        return List.copyOf(all.rows);
    }

    private void nearCache() {
        Lineup<Contender> hit = gets("near-hit", Redjay.DEFAULTS, Dataset::strings)
                .goal(Goal.THROUGHPUT_WITHOUT_ALLOCATION)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, 3)
                .peer(Redissons.LOCAL_MAP, 3)
                .peer(Redissons.JCACHE)
                .limit(new CaffeineAndClock());
        rows.add(hit.row("near-hit", 1));
        rows.add(hit.row("near-hit", 2));
        rows.add(new Lineup<Contender>("zipf-95-5", Redjay.DEFAULTS, StoreWorkloads::readMostly)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, 2)
                .peer(Redissons.LOCAL_MAP, 2)
                .peer(Jedises.CLIENT_SIDE_CACHE, 2)
                .row("zipf", MANY));
    }

    private void remote() {
        for (int threads : List.of(1, MANY)) {
            List<Lineup<Contender>> getAndPut = remoteGetsAndPuts("remote", Dataset::strings);
            getAndPut.forEach(lineup -> lineup.peer(Jedises.POOLED, threads == 1 ? NEAR_THE_LIMIT : 2)
                    .peer(Redissons.JCACHE));
            if (threads == MANY) {
                withBareMultiplexer(getAndPut);
            }
            getAndPut.forEach(lineup -> rows.add(lineup.row("remote", threads)));
        }
    }

    private void bulk() {
        bulk("get-all", StoreWorkloads::getAll, RawSockets::getAll);
        bulk("put-all", StoreWorkloads::putAll, RawSockets::putAll);
    }

    private void bulk(
            String name, BiFunction<Contender, Stage, Workload> workload, Function<RawSockets, Workload> raw) {
        rows.add(new Lineup<>(name, Redjay.NEAR_CACHE_OFF, workload)
                .entriesPerOperation(Dataset.BATCH)
                .peer(Jedises.PIPELINE_SHARED_EXECUTOR, 1.5)
                .peer(Jedises.PIPELINE_CALLER_THREAD, 1.5)
                .peer(Redissons.MAP)
                .peer(Redissons.JCACHE)
                .limit("raw sockets", Entrant.NO_TARGET, raw.compose(RawSockets::new))
                .row("bulk", 1));
    }

    private void jcacheOperations() {
        singleKey("invoke", JCacheWorkloads::invoke, BareJedis::invoke);
        singleKey("put-if-absent", JCacheWorkloads::putIfAbsent, BareJedis::putIfAbsent);
        singleKey("replace", JCacheWorkloads::replace, BareJedis::replace);
        singleKey("read-through", JCacheWorkloads::readThrough, BareJedis::readThrough);
        for (boolean synchronous : List.of(false, true)) {
            Lineup<JCacheContender> puts = jcache(
                    synchronous ? "put-sync-listener" : "put-async-listener",
                    (contender, stage) -> new ListenedPuts(contender, stage, synchronous));
            Row many = puts.row("jcache", MANY);
            if (!synchronous) {
                puts.limit("bare Jedis", NEAR_THE_LIMIT, stage -> new BareJedis(stage).publishedPut());
            }
            rows.add(puts.row("jcache", 1));
            rows.add(many);
        }
        rows.add(limited("iterate", JCacheWorkloads::iterate, BareJedis::iterate)
                .limit(
                        "bare Jedis, one primary at a time",
                        NEAR_THE_LIMIT,
                        stage -> new BareJedis(stage).iterateInTurn())
                .entriesPerOperation(Dataset.KEYS)
                .row("jcache", 1));
        rows.add(limited("clear", JCacheWorkloads::clear, BareJedis::clear)
                .entriesPerOperation(Dataset.KEYS)
                .row("jcache", 1));
    }

    private void singleKey(
            String name, BiFunction<JCacheContender, Stage, Workload> workload, Function<BareJedis, Workload> bare) {
        rows.add(limited(name, workload, bare).row("jcache", 1));
        rows.add(jcache(name, workload).row("jcache", MANY));
    }

    private void jcacheHits() {
        hit("statistics", cache -> cache.setStatisticsEnabled(true));
        hit("expiry-created", cache -> cache.setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(ONE_HOUR)));
        hit("expiry-modified", cache -> cache.setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(ONE_HOUR)));
        hit("expiry-accessed", cache -> cache.setExpiryPolicyFactory(AccessedExpiryPolicy.factoryOf(ONE_HOUR)));
        hit("expiry-touched", cache -> cache.setExpiryPolicyFactory(TouchedExpiryPolicy.factoryOf(ONE_HOUR)));
    }

    private void hit(String name, Consumer<MutableConfiguration<String, String>> feature) {
        rows.add(jcache("hit-" + name, (contender, stage) -> JCacheWorkloads.hit(contender, stage, feature))
                .row("jcache-hit", 1));
    }

    private void orders() {
        // RLocalCachedMap hands one instance to all callers, which is only comparable when nobody can change it.
        rows.add(gets("order-mutable-hit", Redjay.DEFAULTS, Dataset::mutableOrders)
                .peer(Jedises.CLIENT_SIDE_CACHE, 4)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS)
                .row("order-hit", 1));
        rows.add(gets("order-immutable-hit", Redjay.DEFAULTS, Dataset::immutableOrders)
                .peer(Jedises.CLIENT_SIDE_CACHE)
                .peer(Redissons.LOCAL_MAP_OBJECT_KEYS, 2)
                .row("order-hit", 1));
        Stream.of(
                        againstPooledJedis("order-mutable", Dataset::mutableOrders, 2),
                        againstPooledJedis("order-immutable", Dataset::immutableOrders, 2))
                .flatMap(getAndPut -> withBareMultiplexer(getAndPut).stream())
                .forEach(lineup -> rows.add(lineup.row("order-remote", MANY)));
    }

    private void largeValues() {
        for (int size : List.of(100_000, 1_000_000, 5_000_000)) {
            String label = size < 1_000_000 ? size / 1_000 + "kb" : size / 1_000_000 + "mb";
            againstPooledJedis("bytes-" + label, () -> Dataset.randomBytes(size), 1)
                    .forEach(lineup -> rows.add(lineup.row("large", 1)));
            againstPooledJedis("json-" + label, () -> Dataset.json(size), 2)
                    .forEach(lineup -> rows.add(lineup.limit(Jedises.WITH_LZ4).row("large", 1)));
        }
        rows.add(new Lineup<Contender>(
                        "small-get-beside-2mb", Redjay.NEAR_CACHE_OFF, StoreWorkloads::getBesideLargeValues)
                .goal(Goal.P99)
                .peer(Jedises.POOLED, 1)
                .row("large", 1));
    }

    private static List<Lineup<Contender>> againstPooledJedis(String name, Supplier<Dataset<?>> data, double target) {
        return remoteGetsAndPuts(name, data).stream()
                .map(lineup -> lineup.peer(Jedises.POOLED, target))
                .toList();
    }

    private static List<Lineup<Contender>> withBareMultiplexer(List<Lineup<Contender>> getAndPut) {
        getAndPut.get(0).limit("bare multiplexer", Entrant.NO_TARGET, stage -> new RawSockets(stage).get());
        getAndPut.get(1).limit("bare multiplexer", Entrant.NO_TARGET, stage -> new RawSockets(stage).put());
        return getAndPut;
    }

    private static List<Lineup<Contender>> remoteGetsAndPuts(String name, Supplier<Dataset<?>> data) {
        return List.of(
                gets(name + "-get", Redjay.NEAR_CACHE_OFF, data),
                new Lineup<>(
                        name + "-put",
                        Redjay.NEAR_CACHE_OFF,
                        (contender, stage) -> StoreWorkloads.put(contender, stage, data.get())));
    }

    private static Lineup<Contender> gets(String name, Redjay redjay, Supplier<Dataset<?>> data) {
        return new Lineup<>(name, redjay, (contender, stage) -> StoreWorkloads.get(contender, stage, data.get()));
    }

    private static Lineup<JCacheContender> jcache(String name, BiFunction<JCacheContender, Stage, Workload> workload) {
        return new Lineup<>(name, Redjay.DEFAULTS, workload).peer(Redissons.JCACHE, 2);
    }

    private static Lineup<JCacheContender> limited(
            String name, BiFunction<JCacheContender, Stage, Workload> workload, Function<BareJedis, Workload> bare) {
        return jcache(name, workload).limit("bare Jedis", NEAR_THE_LIMIT, bare.compose(BareJedis::new));
    }
}
