package io.redjay.bench;

import static io.redjay.bench.Lineups.MANY;
import static io.redjay.bench.Lineups.TWICE;
import static io.redjay.bench.workloads.RawSockets.Command.GET;
import static io.redjay.bench.workloads.RawSockets.Command.SET;
import static javax.cache.expiry.Duration.ONE_HOUR;

import io.redjay.bench.contenders.FullContender;
import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.Jedises;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Row;
import io.redjay.bench.workloads.BareJedis;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.JCacheWorkloads;
import io.redjay.bench.workloads.ListenedPuts;
import io.redjay.bench.workloads.Operations;
import io.redjay.bench.workloads.RawSockets;
import io.redjay.bench.workloads.RawSockets.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;

/** The rows for what JCache has beyond get and put. */
final class JCacheRows {
    private static final String FAMILY = "jcache";

    private final List<Row> rows = new ArrayList<>();

    private JCacheRows() {}

    static List<Row> all() {
        JCacheRows all = new JCacheRows();
        all.singleKeys();
        all.plainCommands();
        all.listeners();
        all.manyKeys();
        all.hits();
        return all.rows;
    }

    private void singleKeys() {
        singleKey("invoke", JCacheWorkloads::invoke, BareJedis::invoke, GET, SET);
        singleKey("put-if-absent", JCacheWorkloads::putIfAbsent, BareJedis::putIfAbsent, SET);
        singleKey("replace", JCacheWorkloads::replace, BareJedis::replace, SET);
        singleKey("read-through", JCacheWorkloads::readThrough, BareJedis::readThrough, GET, SET);
        rows.add(limited("rtt-1ms-read-through", JCacheWorkloads::readThrough, BareJedis::readThrough)
                .on(Lineups.DISTANT)
                .row(FAMILY, 1));
    }

    private void singleKey(
            String name,
            BiFunction<JCacheContender, Stage, Workload> workload,
            Function<BareJedis, Workload> bare,
            Command... trips) {
        rows.add(limited(name, workload, bare).row(FAMILY, 1));
        rows.add(Lineups.jcache(name, workload).limit(Limits.trips(MANY, trips)).row(FAMILY, MANY));
    }

    /** Redis has a command for each of these, which makes Jedis the best peer. */
    private void plainCommands() {
        plain("contains-key", Redjay.NEAR_CACHE_OFF, Operations::containsKey, GET);
        plain("remove", Redjay.DEFAULTS, Operations::remove, SET);
        plain("get-and-put", Redjay.DEFAULTS, Operations::getAndPut, SET);
        plain("get-and-remove", Redjay.DEFAULTS, Operations::getAndRemove, SET);
        plain("get-and-replace", Redjay.DEFAULTS, Operations::getAndReplace, SET);
    }

    private void plain(String name, Redjay redjay, Function<Operations, Workload> workload, Command trip) {
        rows.add(operation(name, redjay, workload)
                .peer(Jedises.POOLED, TWICE)
                .limit(Limits.trips(1, trip))
                .row(FAMILY, 1));
    }

    private static Lineup<FullContender> operation(
            String name, Redjay redjay, Function<Operations, Workload> workload) {
        return new Lineup<>(name, redjay, (contender, stage) -> workload.apply(new Operations(contender, stage)));
    }

    private void listeners() {
        for (boolean synchronous : List.of(false, true)) {
            Lineup<JCacheContender> puts = Lineups.jcache(
                    synchronous ? "put-sync-listener" : "put-async-listener",
                    (contender, stage) -> new ListenedPuts(contender, stage, synchronous));
            Row many = puts.row(FAMILY, MANY);
            if (!synchronous) {
                puts.limit(bareJedis(BareJedis::publishedPut));
            }
            rows.add(puts.row(FAMILY, 1));
            rows.add(many);
        }
    }

    private void manyKeys() {
        int small = JCacheWorkloads.SMALL_BATCH;
        rows.add(Lineups.jcache("invoke-all", JCacheWorkloads::invokeAll)
                .limit(Limits.batches(small, GET, SET))
                .entriesPerOperation(small)
                .row(FAMILY, 1));
        rows.add(Lineups.jcache("load-all", JCacheWorkloads::loadAll)
                .limit(Limits.batches(small, SET))
                .entriesPerOperation(small)
                .row(FAMILY, 1));
        Stream.of(
                        operation("remove-all", Redjay.DEFAULTS, Operations::removeAll)
                                .peer(Jedises.PIPELINE_SHARED_EXECUTOR, TWICE)
                                .limit(Limits.of("raw sockets", stage -> new RawSockets(stage).removeAll())),
                        limited("iterate", JCacheWorkloads::iterate, BareJedis::iterate)
                                .limit(Limits.of(
                                        "bare Jedis, one primary at a time",
                                        stage -> new BareJedis(stage).iterateInTurn())),
                        limited("clear", JCacheWorkloads::clear, BareJedis::clear))
                .forEach(lineup ->
                        rows.add(lineup.entriesPerOperation(Dataset.KEYS).row(FAMILY, 1)));
    }

    private void hits() {
        hit("statistics", cache -> cache.setStatisticsEnabled(true));
        hit("expiry-created", cache -> cache.setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(ONE_HOUR)));
        hit("expiry-modified", cache -> cache.setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(ONE_HOUR)));
        hit("expiry-accessed", cache -> cache.setExpiryPolicyFactory(AccessedExpiryPolicy.factoryOf(ONE_HOUR)));
        hit("expiry-touched", cache -> cache.setExpiryPolicyFactory(TouchedExpiryPolicy.factoryOf(ONE_HOUR)));
    }

    private void hit(String name, Consumer<MutableConfiguration<String, String>> feature) {
        rows.add(Lineups.jcache("hit-" + name, (contender, stage) -> JCacheWorkloads.hit(contender, stage, feature))
                .limit(Limits.caffeine(Dataset::strings))
                .row("jcache-hit", 1));
    }

    private static Lineup<JCacheContender> limited(
            String name, BiFunction<JCacheContender, Stage, Workload> workload, Function<BareJedis, Workload> bare) {
        return Lineups.jcache(name, workload).limit(bareJedis(bare));
    }

    private static Entrant bareJedis(Function<BareJedis, Workload> workload) {
        return Limits.of("bare Jedis", workload.compose(BareJedis::new));
    }
}
