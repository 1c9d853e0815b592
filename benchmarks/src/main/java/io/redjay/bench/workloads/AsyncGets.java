package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.async.RedisAdvancedClusterAsyncCommands;
import io.redjay.RedjayCache;
import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** One thread keeps a thousand single gets under way, and starts the next as soon as the oldest has ended. */
public final class AsyncGets implements Workload {
    private final Dataset<String> data;
    private final Function<String, CompletableFuture<String>> get;
    private final Queue<Call> underWay = new ArrayDeque<>();

    private record Call(CompletableFuture<String> result, String expected) {
        void finish() {
            check(expected.equals(result.join()), "a get returned another value than was put");
        }
    }

    private AsyncGets(Dataset<String> data, Function<String, CompletableFuture<String>> get) {
        this.data = data;
        this.get = get;
    }

    public static Workload of(Redjay redjay, Stage stage) {
        Dataset<String> data = Dataset.strings();
        RedjayCache<String, String> cache =
                (RedjayCache<String, String>) redjay.cache(stage, JCacheContender.configuration(String.class));
        data.batches().forEach(cache::putAll);
        return new AsyncGets(data, cache.async()::get);
    }

    /** With its defaults, which flush each command. */
    public static Workload ofLettuce(Stage stage) {
        Dataset<String> data = Dataset.strings();
        RedisClusterClient client = stage.own(
                RedisClusterClient.create("redis://" + stage.primaries().get(0)));
        RedisAdvancedClusterAsyncCommands<String, String> commands =
                stage.own(client.connect()).async();
        String prefix = stage.keyPrefix();
        data.batches()
                .forEach(batch -> batch.forEach((key, value) ->
                        commands.set(prefix + key, value).toCompletableFuture().join()));
        return new AsyncGets(data, key -> commands.get(prefix + key).toCompletableFuture());
    }

    @Override
    public Operation operation(int thread) {
        Draws order = Draws.uniform(data.size(), thread);
        return n -> {
            for (int i = 0; i < Dataset.BATCH; i++) {
                if (underWay.size() == Dataset.BATCH) {
                    underWay.remove().finish();
                }
                int index = order.at(n * Dataset.BATCH + i);
                underWay.add(new Call(get.apply(data.keys[index]), data.value(index)));
            }
            return underWay;
        };
    }

    @Override
    public boolean overlapsCalls() {
        return true;
    }

    @Override
    public void drain() {
        underWay.forEach(Call::finish);
        underWay.clear();
    }
}
