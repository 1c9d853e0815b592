package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.contenders.Beans;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.cache.annotation.CacheResult;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;

/** Calls of a method that costs nothing itself, under each kind of annotation. */
public enum AnnotatedCalls {
    CACHEABLE,
    SYNC,
    CACHE_RESULT;

    /** Counts its runs, by which a row knows that it has measured only hits, or only misses. */
    public static class Service {
        private final String result = Dataset.strings().value(0);
        private long runs;

        @Cacheable(Stage.CACHE)
        public String cacheable(String key) {
            return run();
        }

        @Cacheable(cacheNames = Stage.CACHE, sync = true)
        public String sync(String key) {
            return run();
        }

        @CacheResult(cacheName = Stage.CACHE)
        public String cacheResult(String key) {
            return run();
        }

        @CachePut(cacheNames = Stage.CACHE, key = "#p0")
        public String put(String key, String value) {
            return value;
        }

        @CacheEvict(Stage.CACHE)
        public void evict(String key) {}

        public long runs() {
            return runs;
        }

        private String run() {
            runs++;
            return result;
        }
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Workload warm(Beans caches, Stage stage) {
        Service service = caches.bean(stage, Service.class);
        UnaryOperator<String> method = of(service);
        Dataset<String, String> data = Dataset.strings();
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < data.size(); i++) {
                check(
                        data.value(0).equals(method.apply(Dataset.newKey(i))),
                        "a call gave another result than its method");
            }
        }
        long runs = service.runs();
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                Draws order = Draws.uniform(data.size(), thread);
                return n -> method.apply(data.key(order.at(n)));
            }

            @Override
            public void afterBurst() {
                check(service.runs() == runs, "a warm call ran its method");
            }
        };
    }

    public Workload cold(Beans caches, Stage stage) {
        Service service = caches.bean(stage, Service.class);
        UnaryOperator<String> method = of(service);
        return new Workload() {
            private long calls;

            @Override
            public Operation operation(int thread) {
                return n -> method.apply(Dataset.newKey(calls++));
            }

            @Override
            public void afterBurst() {
                var _ = method.apply(Dataset.newKey(calls / 2));
                check(service.runs() == calls, "a cold call did not run its method once, or its result was not stored");
            }
        };
    }

    public static Workload put(Beans caches, Stage stage) {
        Service service = caches.bean(stage, Service.class);
        Dataset<String, String> data = Dataset.strings();
        return new Workload() {
            private String key = "";
            private String value = "";

            @Override
            public Operation operation(int thread) {
                Draws order = Draws.uniform(data.size(), thread);
                return n -> {
                    key = data.key(order.at(n));
                    value = data.value(n);
                    return service.put(key, value);
                };
            }

            @Override
            public void afterBurst() {
                Dataset.checkSame(service.cacheable(key), value);
            }
        };
    }

    /** Of entries that are there. */
    public static Workload evict(Beans caches, Stage stage) {
        Service service = caches.bean(stage, Service.class);
        Consumer<Map<String, String>> store = entries ->
                entries.entrySet().parallelStream().forEach(entry -> service.put(entry.getKey(), entry.getValue()));
        return new FreshKeys(stage, Dataset.strings(), store, (key, value) -> service.evict(key)).removing(key -> {
            long runs = service.runs();
            var _ = service.cacheable(key);
            return service.runs() == runs;
        });
    }

    private UnaryOperator<String> of(Service service) {
        return switch (this) {
            case CACHEABLE -> service::cacheable;
            case SYNC -> service::sync;
            case CACHE_RESULT -> service::cacheResult;
        };
    }
}
