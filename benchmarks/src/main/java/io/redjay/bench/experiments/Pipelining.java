package io.redjay.bench.experiments;

import static io.redjay.bench.report.Unit.COUNT;

import io.redjay.bench.contenders.Contender;
import io.redjay.bench.contenders.Jedises;
import io.redjay.bench.contenders.Lettuces;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.report.Plot;
import io.redjay.bench.report.Plot.Shape;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.StoreWorkloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;

/** How many entries one connection to one server reads: for one caller by batch size, and for single gets by callers. */
final class Pipelining extends Scaled {
    private static final String PIPELINE = "Jedis, pipeline of GETs";
    private static final String MGET = "Jedis, MGET";
    private static final String LETTUCE = Lettuces.SHARED.label();
    private static final List<Integer> BATCHES = List.of(1, 10, 100, 1_000, 10_000);
    private static final List<Integer> CALLERS = List.of(1, 10, 100, 1_000);

    /** Its data is small already, and is not scaled. */
    Pipelining(double scale) {
        super(Experiment.PIPELINING, scale);
    }

    @Override
    public String title() {
        return "Pipelining";
    }

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (int batch : BATCHES) {
            rows.add(row(
                    batchRow(batch),
                    1,
                    batch,
                    SINGLE_SERVER,
                    redjay(stage -> getAll(Redjay.NEAR_CACHE_OFF, stage, batch)),
                    peer(PIPELINE, stage -> pipeline(stage, batch)),
                    peer(MGET, stage -> getAll(Jedises.POOLED, stage, batch))));
        }
        for (int callers : CALLERS) {
            rows.add(row(
                    callersRow(callers),
                    callers,
                    1,
                    SINGLE_SERVER,
                    redjay(stage -> StoreWorkloads.get(Redjay.NEAR_CACHE_OFF, stage, Dataset.strings())),
                    peer(LETTUCE, stage -> StoreWorkloads.get(Lettuces.SHARED, stage, Dataset.strings()))));
        }
        return rows;
    }

    private static String batchRow(int batch) {
        return "pipelining-batch-" + batch + "/1t";
    }

    private static String callersRow(int callers) {
        return "pipelining-callers/" + callers + "t";
    }

    private static Workload getAll(Contender contender, Stage stage, int batch) {
        Dataset<String, String> data = Dataset.strings();
        Store<String, String> store = StoreWorkloads.loaded(contender, stage, data);
        return StoreWorkloads.getAll(store, data, batch);
    }

    private static Workload pipeline(Stage stage, int batch) {
        Dataset<String, String> data = Dataset.strings();
        data.load(data.storeOf(Jedises.POOLED, stage));
        List<Set<String>> batches = data.batches(batch).map(Map::keySet).toList();
        Jedis jedis = stage.own(new Jedis(stage.primaries().get(0)));
        String prefix = stage.keyPrefix();
        return thread -> n -> {
            List<Response<String>> replies = new ArrayList<>(batch);
            try (Pipeline pipeline = jedis.pipelined()) {
                batches.get((int) (n % batches.size())).forEach(key -> replies.add(pipeline.get(prefix + key)));
            }
            replies.forEach(reply -> Workload.check(reply.get() != null, "a GET missed an entry that was put"));
            return replies;
        };
    }

    @Override
    public List<String> findings(List<RowFigures> ended) {
        Readings readings = new Readings(ended);
        List<String> findings = new ArrayList<>();
        readings.entriesPerSecond(batchRow(1_000), REDJAY)
                .ifPresent(rate ->
                        findings.add("In batches of 1,000, Redjay reads " + COUNT.of(rate) + " entries a second."));
        readings.entriesPerSecond(callersRow(100), REDJAY)
                .ifPresent(rate ->
                        findings.add("With 100 callers, it makes " + COUNT.of(rate) + " single gets a second."));
        findings.add(
                "Each client has one connection to one server, and reads values of 100 bytes. Redjay's near cache is"
                        + " off, so its getAll sends MGET. It pipelines the gets of concurrent callers by itself, as Lettuce does.");
        return findings;
    }

    @Override
    public List<Plot> plots(List<RowFigures> ended) {
        Readings readings = new Readings(ended);
        return List.of(
                new Plot(
                        "pipelining-batches",
                        "Entries per second, for one caller",
                        Shape.LINES,
                        COUNT,
                        "Keys in a batch",
                        Readings.labels(BATCHES),
                        Readings.curves(
                                List.of(REDJAY, PIPELINE, MGET),
                                BATCHES,
                                Pipelining::batchRow,
                                readings::entriesPerSecond)),
                new Plot(
                        "pipelining-callers",
                        "Single gets per second, on one connection",
                        Shape.LINES,
                        COUNT,
                        "Callers",
                        Readings.labels(CALLERS),
                        Readings.curves(
                                List.of(REDJAY, LETTUCE),
                                CALLERS,
                                Pipelining::callersRow,
                                readings::entriesPerSecond)));
    }
}
