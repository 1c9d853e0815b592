package io.redjay.bench.experiments;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.RedjayConfiguration;
import io.redjay.bench.contenders.JCacheStore;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.report.Plot;
import io.redjay.bench.report.Plot.Series;
import io.redjay.bench.report.Plot.Shape;
import io.redjay.bench.report.Unit;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.Setting;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.Keys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads and writes groups of large values, which a shard key puts on one primary and which otherwise spread over all. */
final class LargeValues extends Scaled {
    private static final String SHARDED = "Redjay, shard keys";
    private static final int GROUP = 4;

    private final List<Integer> sizes = List.of(scaled(100_000), scaled(1_000_000), scaled(5_000_000));

    private enum Call {
        GET("get-all", "getAll"),
        PUT("put-all", "putAll");

        final String word;
        final String method;

        Call(String word, String method) {
            this.word = word;
            this.method = method;
        }
    }

    LargeValues(double scale) {
        super(Experiment.LARGE_VALUES, scale);
    }

    @Override
    public String title() {
        return "Large values";
    }

    @Override
    public Schedule schedule() {
        return new Schedule(Duration.ofSeconds(1), 3, Duration.ofMillis(150));
    }

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (int size : sizes) {
            for (Call call : Call.values()) {
                for (boolean cluster : List.of(false, true)) {
                    rows.add(row(
                            rowOf(call, size, cluster),
                            1,
                            GROUP,
                            cluster ? Setting.USUAL : SINGLE_SERVER,
                            redjay(stage -> groups(stage, call, size, false)),
                            peer(SHARDED, stage -> groups(stage, call, size, true))));
                }
            }
        }
        return rows;
    }

    private static String rowOf(Call call, int size, boolean cluster) {
        return "large-%s-%dkb-%s/1t".formatted(call.word, size / 1_000, cluster ? "cluster" : "single");
    }

    private static Workload groups(Stage stage, Call call, int size, boolean shardKeys) {
        RedjayConfiguration<Long, byte[]> configuration = new RedjayConfiguration<Long, byte[]>()
                .setTypes(Long.class, byte[].class)
                .setShardKey(shardKeys ? key -> key / GROUP : null);
        Store<Long, byte[]> store = new JCacheStore<>(Redjay.NEAR_CACHE_OFF.cache(stage, configuration));
        Dataset<Long, byte[]> data = Dataset.randomBytes(size).keyedBy(new Keys<>(Long.class, n -> n));
        List<Map<Long, byte[]>> groups = data.batches(GROUP).toList();
        groups.forEach(store::putAll);
        data.checkLoaded(store);
        return thread -> n -> {
            Map<Long, byte[]> group = groups.get((int) (n % groups.size()));
            if (call == Call.PUT) {
                store.putAll(group);
            } else {
                check(store.getAll(group.keySet()).size() == GROUP, "a getAll missed an entry that was put");
            }
            return group;
        };
    }

    @Override
    public List<String> findings(List<RowFigures> ended) {
        return List.of("One caller reads or writes groups of " + GROUP + " values of random bytes, with the near cache"
                + " off. With shard keys a group lies in one slot, and takes one command.");
    }

    @Override
    public List<Plot> plots(List<RowFigures> ended) {
        return List.of(plot(Call.GET, new Readings(ended)), plot(Call.PUT, new Readings(ended)));
    }

    private Plot plot(Call call, Readings readings) {
        List<Series> series = new ArrayList<>();
        for (boolean cluster : List.of(false, true)) {
            for (String contender : List.of(REDJAY, SHARDED)) {
                series.add(Series.of(
                        (cluster ? "Cluster" : "One server") + (contender.equals(SHARDED) ? ", shard keys" : ""),
                        sizes,
                        size -> readings.entriesPerSecond(rowOf(call, size, cluster), contender)
                                .map(rate -> rate * size)));
            }
        }
        return new Plot(
                "large-values-" + call.word,
                "Bytes per second through " + call.method,
                Shape.LINES,
                Unit.BYTES,
                "Size of a value",
                sizes.stream().map(size -> Unit.BYTES.of(size)).toList(),
                series);
    }
}
