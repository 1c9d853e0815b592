package io.redjay.bench.workloads;

import static java.util.Objects.requireNonNull;

import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.JCacheStore;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.cache.Cache;
import javax.cache.CacheManager;

/**
 * Redjay at some multiple of the usual size, for comparing it with itself. An operation handles as many entries at
 * any size. The retained heap is what the reads or writes add to that of a manager that is already in use.
 */
public final class Growth {
    public static final int TIMES = 10;

    private static final int USUAL_CACHES = 10;

    private final Dataset<String, String> usual = Dataset.strings();
    private final int times;
    private final CacheManager manager;
    private final CacheManager writer;

    public Growth(Redjay redjay, Stage stage, int times) {
        this.times = times;
        this.manager = redjay.manager(stage);
        this.writer = Redjay.NEAR_CACHE_OFF.manager(stage);
        // Connections, and whatever else is made once, are not the entries' memory.
        filled("rehearsal", usual.sized(Dataset.BATCH));
    }

    public Workload keys() {
        return keys(times * Dataset.KEYS);
    }

    /** All are held, but only the usual number is read, so the processor's caches serve both sizes alike. */
    public Workload hotKeys() {
        return keys(Dataset.KEYS);
    }

    private Workload keys(int read) {
        Dataset<String, String> data = usual.sized(times * Dataset.KEYS);
        return weighed(
                data.size(),
                () -> StoreWorkloads.gets(filled(Stage.CACHE, data), data, thread -> Draws.uniform(read, thread)));
    }

    public Workload caches() {
        return caches(Dataset.KEYS / USUAL_CACHES);
    }

    /** As {@link #hotKeys}, with the keys that are read spread over all the caches. */
    public Workload cachesOfHotKeys() {
        return caches(Dataset.KEYS / USUAL_CACHES / times);
    }

    /** With a thousand entries in each. */
    private Workload caches(int readOfEach) {
        Dataset<String, String> data = usual.sized(Dataset.KEYS / USUAL_CACHES);
        int count = times * USUAL_CACHES;
        return weighed(count * data.size(), () -> {
            List<Store<String, String>> caches = IntStream.range(0, count)
                    .mapToObj(cache -> filled(Stage.CACHE + cache, data))
                    .toList();
            return thread -> {
                Draws cache = Draws.uniform(count, ~thread);
                Draws key = Draws.uniform(readOfEach, thread);
                return n -> requireNonNull(caches.get(cache.at(n)).get(data.key(key.at(n))), StoreWorkloads.MISSED);
            };
        });
    }

    public Workload getAll() {
        return inBatches(StoreWorkloads::getAll);
    }

    public Workload putAll() {
        return inBatches(StoreWorkloads::putAll);
    }

    private interface Bulk {
        Workload of(Store<String, String> store, Dataset<String, String> data, int length);
    }

    private Workload inBatches(Bulk bulk) {
        Workload batches = bulk.of(filled(Stage.CACHE, usual), usual, times * Dataset.BATCH);
        int calls = TIMES / times;
        Workload all = thread -> {
            Workload.Operation batch = batches.operation(thread);
            return n -> LongStream.range(n * calls, (n + 1) * calls)
                    .mapToObj(batch::run)
                    .toList();
        };
        // What stays behind are buffers, so it is charged to the entries of one batch.
        return weighed(times * Dataset.BATCH, () -> {
            all.operation(0).run(0);
            batches.afterBurst();
            return all;
        });
    }

    /** Another client writes, so that the copies are made from Redis's replies and share nothing with the dataset. */
    private Store<String, String> filled(String name, Dataset<String, String> data) {
        try (Cache<String, String> written = writer.createCache(name, JCacheContender.configuration(String.class))) {
            data.load(new JCacheStore<>(written));
        }
        Store<String, String> store =
                new JCacheStore<>(manager.createCache(name, JCacheContender.configuration(String.class)));
        data.checkLoaded(store);
        return store;
    }

    private static Workload weighed(int entries, Supplier<Workload> setUp) {
        long before = liveHeap();
        Workload workload = setUp.get();
        double perEntry = (double) Math.max(0, liveHeap() - before) / entries;
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                return workload.operation(thread);
            }

            @Override
            public double retainedBytesPerEntry() {
                return perEntry;
            }
        };
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
