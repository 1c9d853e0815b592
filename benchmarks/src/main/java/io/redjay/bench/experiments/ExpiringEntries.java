package io.redjay.bench.experiments;

import static io.redjay.bench.measure.Workload.check;
import static java.util.Objects.requireNonNull;

import io.redjay.RedjayCache;
import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.workloads.Dataset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.cache.CacheManager;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.params.SetParams;

/** The workloads of {@link MillionWithTtls}. They empty the server, which must be a single one of the run's own. */
record ExpiringEntries(int count) {
    static final int BATCH = 10_000;

    private static final Duration TTL = Duration.ofHours(1);
    private static final Redjay REDJAY =
            new Redjay(Map.of("redjay.defaults.ttl", TTL.toString(), "redjay.near-cache-memory", "60%"));

    Workload putAll(Stage stage) {
        return storing(stage, open(REDJAY.manager(stage))::putAll);
    }

    Workload jedisPipeline(Stage stage) {
        Jedis jedis = connect(stage);
        SetParams expiring = SetParams.setParams().px(TTL.toMillis());
        String prefix = stage.keyPrefix();
        return storing(stage, batch -> {
            List<Response<String>> replies = new ArrayList<>(batch.size());
            try (Pipeline pipeline = jedis.pipelined()) {
                batch.forEach((key, value) -> replies.add(pipeline.set(prefix + key, value, expiring)));
            }
            replies.forEach(Response::get);
        });
    }

    private Workload storing(Stage stage, Consumer<Map<String, String>> store) {
        List<Map<String, String>> batches = data().batches(BATCH).toList();
        Jedis server = connect(stage);
        return new Pass(() -> batches.forEach(store), server::flushAll, () -> checkAllExpire(server, count));
    }

    /** Each under a new key. */
    Workload puts(Stage stage) {
        RedjayCache<String, String> cache = open(REDJAY.manager(stage));
        Dataset<String, String> data = data();
        Jedis server = connect(stage);
        return new Workload() {
            private int made;

            @Override
            public Operation operation(int thread) {
                return n -> {
                    cache.put(data.key(made++), data.value(n));
                    return cache;
                };
            }

            @Override
            public void afterBurst() {
                checkAllExpire(server, made);
            }
        };
    }

    Workload preload(Stage stage) {
        Reopened cache = new Reopened(stage);
        return new Pass(
                () -> check(cache.now.preload(added -> {}) == count, "not every entry was preloaded"),
                () -> {
                    cache.reopen();
                    System.gc();
                },
                () -> check(cache.now.metrics().nearEntries() == count, "not every entry stayed nearby"));
    }

    /** Each of a key that the near cache has not seen. */
    Workload misses(Stage stage) {
        Reopened cache = new Reopened(stage);
        Dataset<String, String> data = data();
        return new Workload() {
            private int next;

            @Override
            public Operation operation(int thread) {
                return n -> {
                    if (next == count) {
                        cache.reopen();
                        next = 0;
                    }
                    return requireNonNull(cache.now.get(data.key(next++)), "a get missed an entry that was put");
                };
            }

            @Override
            public void afterBurst() {
                check(cache.now.metrics().nearHits() == 0, "a get was no miss");
            }
        };
    }

    private Dataset<String, String> data() {
        return Dataset.strings(16).sized(count);
    }

    private static RedjayCache<String, String> open(CacheManager manager) {
        return (RedjayCache<String, String>)
                manager.createCache(Stage.CACHE, JCacheContender.configuration(String.class));
    }

    private static Jedis connect(Stage stage) {
        // Emptying the server takes longer than the usual time-out allows.
        return stage.own(new Jedis(
                stage.primaries().get(0),
                DefaultJedisClientConfig.builder()
                        .serverDefaultProtocol()
                        .socketTimeoutMillis(60_000)
                        .build()));
    }

    private static void checkAllExpire(Jedis server, int entries) {
        check(
                server.info("keyspace").contains("keys=" + entries + ",expires=" + entries + ","),
                "not every entry arrived with a TTL");
    }

    /** A cache whose entries are all in Redis, and whose near cache can be made new. */
    private final class Reopened {
        private final CacheManager manager;
        RedjayCache<String, String> now;

        Reopened(Stage stage) {
            manager = REDJAY.manager(stage);
            now = open(manager);
            data().batches(BATCH).forEach(now::putAll);
        }

        void reopen() {
            now.close();
            now = open(manager);
        }
    }

    /** One call that handles every entry. */
    private record Pass(Runnable timed, Runnable before, Runnable after) implements Workload {
        @Override
        public Operation operation(int thread) {
            return n -> {
                timed.run();
                return this;
            };
        }

        @Override
        public boolean singleShot() {
            return true;
        }

        @Override
        public void beforeBurst() {
            before.run();
        }

        @Override
        public void afterBurst() {
            after.run();
        }
    }
}
