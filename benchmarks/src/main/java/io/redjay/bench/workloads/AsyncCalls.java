package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;
import static java.util.Objects.requireNonNull;

import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.async.RedisAdvancedClusterAsyncCommands;
import io.redjay.AsyncCache;
import io.redjay.RedjayCache;
import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.Labelled;
import io.redjay.bench.contenders.Lettuces;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Workloads for clients that return futures. */
public final class AsyncCalls {
    /** Redjay with the near cache off. */
    public static final Client REDJAY = new Client("Redjay", AsyncCalls::redjay);

    /** With its defaults, which flush each command, except that a batch is flushed once. */
    public static final Client LETTUCE = new Client("Lettuce", AsyncCalls::lettuce);

    /** A contender. */
    public record Client(String label, Function<Stage, Calls> connect) implements Labelled {}

    /** What a contender can do. */
    public record Calls(
            Function<String, CompletableFuture<String>> get,
            BiFunction<String, String, CompletableFuture<?>> put,
            Function<Set<String>, CompletableFuture<Map<String, String>>> getAll) {}

    private final Dataset<String, String> data = Dataset.strings();
    private final Calls calls;

    public AsyncCalls(Client client, Stage stage) {
        this.calls = client.connect().apply(stage);
    }

    private static Calls redjay(Stage stage) {
        AsyncCache<String, String> cache = ((RedjayCache<String, String>)
                        Redjay.NEAR_CACHE_OFF.cache(stage, JCacheContender.configuration(String.class)))
                .async();
        return new Calls(cache::get, cache::put, cache::getAll);
    }

    private static Calls lettuce(Stage stage) {
        StatefulRedisClusterConnection<String, String> connection = Lettuces.connect(stage);
        RedisAdvancedClusterAsyncCommands<String, String> commands = connection.async();
        String prefix = stage.keyPrefix();
        Function<String, CompletableFuture<String>> get =
                key -> commands.get(prefix + key).toCompletableFuture();
        return new Calls(get, (key, value) -> commands.set(prefix + key, value).toCompletableFuture(), keys -> {
            connection.setAutoFlushCommands(false);
            List<CompletableFuture<String>> replies = keys.stream().map(get).toList();
            connection.flushCommands();
            return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                    .thenApply(done -> {
                        Map<String, String> found = new HashMap<>(2 * keys.size());
                        Iterator<String> asked = keys.iterator();
                        replies.forEach(
                                reply -> found.put(asked.next(), requireNonNull(reply.join(), StoreWorkloads.MISSED)));
                        return found;
                    });
        });
    }

    public Workload get() {
        load();
        return new Window(index -> {
            CompletableFuture<String> result = calls.get().apply(data.key(index));
            return () -> Dataset.checkSame(result.join(), data.value(index));
        });
    }

    public Workload put() {
        int first = Draws.uniform(data.size(), 0).at(0);
        return new Window(index -> calls.put().apply(data.key(index), data.value(index))::join) {
            @Override
            public void afterBurst() {
                Dataset.checkSame(calls.get().apply(data.key(first)).join(), data.value(first));
            }
        };
    }

    /** One batch at a time. */
    public Workload getAll() {
        load();
        List<Map<String, String>> batches = data.batches(Dataset.BATCH).toList();
        batches.forEach(
                batch -> Dataset.checkSame(calls.getAll().apply(batch.keySet()).join(), batch));
        return thread -> n -> {
            Map<String, String> found = calls.getAll()
                    .apply(batches.get((int) (n % batches.size())).keySet())
                    .join();
            check(found.size() == Dataset.BATCH, StoreWorkloads.MISSED);
            return found;
        };
    }

    private void load() {
        IntStream.range(0, data.size())
                .mapToObj(index -> calls.put().apply(Dataset.newKey(index), data.value(index)))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** One thread keeps a thousand single calls under way, and starts the next as soon as the oldest has ended. */
    private static class Window implements Workload {
        private final IntFunction<Runnable> start;
        private final Queue<Runnable> underWay = new ArrayDeque<>();

        /** {@code start} takes a key's index, and returns what waits for the call and checks it. */
        Window(IntFunction<Runnable> start) {
            this.start = start;
        }

        @Override
        public Operation operation(int thread) {
            Draws order = Draws.uniform(Dataset.KEYS, thread);
            return n -> {
                for (int i = 0; i < Dataset.BATCH; i++) {
                    if (underWay.size() == Dataset.BATCH) {
                        underWay.remove().run();
                    }
                    underWay.add(start.apply(order.at(n * Dataset.BATCH + i)));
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
            underWay.forEach(Runnable::run);
            underWay.clear();
        }
    }
}
