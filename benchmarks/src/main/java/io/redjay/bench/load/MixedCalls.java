package io.redjay.bench.load;

import io.redjay.CacheMetrics;
import io.redjay.RedjayCache;
import io.redjay.bench.contenders.JCacheStore;
import io.redjay.bench.contenders.Store;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.Draws;
import io.redjay.bench.workloads.Keys;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/**
 * One client's side of a {@link Load}. Every entry is equally likely, so whatever a near cache chooses to keep, its hit
 * rate is the share of the entries that it has room for.
 */
public final class MixedCalls implements Workload {
    public static final String HIT_RATE = "percent near hits";

    /** Of the distinct values, and of one batch of the set-up. */
    private static final long MOST_BYTES_AT_ONCE = 4 << 20;

    private static final int READ_SHARE_STEPS = 10_000;

    private final Dataset<String, String> data;
    private final Store<String, String> store;
    private final Load load;
    private final Optional<CacheMetrics> atStart;

    MixedCalls(Load load, Client client, Stage stage) {
        this.load = load;
        int batch = Math.clamp(MOST_BYTES_AT_ONCE / load.valueSize(), 1, Dataset.BATCH);
        data = Dataset.strings((int) load.valueSize(), batch + 1)
                .sized((int) load.count())
                .keyedBy(new Keys<>(String.class, this::key));
        store = data.storeOf(client.withRoomFor(load.nearEntries()), stage);
        data.batches(batch).forEach(store::putAll);
        readBack(client.keepsEntriesNearby() ? load.nearEntries() : Math.min(batch, data.size()));
        atStart = metrics();
    }

    private String key(long index) {
        String digits = Long.toString(index);
        return "k".repeat((int) load.keySize() - digits.length()) + digits;
    }

    /** Fills a near cache. By single gets, since not every client keeps what a batch has read. */
    private void readBack(int entries) {
        ForkJoinPool readers = new ForkJoinPool(load.threads());
        try {
            readers.submit(() -> IntStream.range(0, entries)
                            .parallel()
                            .forEach(index -> Dataset.checkSame(store.get(key(index)), data.value(index))))
                    .join();
        } finally {
            readers.shutdown();
        }
    }

    @Override
    public Operation operation(int thread) {
        Draws entries = Draws.uniform(data.size(), thread);
        Draws kinds = Draws.uniform(READ_SHARE_STEPS, ~thread);
        long reads = Math.round(load.readPercent() / 100 * READ_SHARE_STEPS);
        long valueSize = load.valueSize();
        return n -> {
            String key = data.key(entries.at(n));
            if (kinds.at(n) >= reads) {
                store.put(key, data.value(n));
                return key;
            }
            String value = store.get(key);
            if (value == null || value.length() != valueSize) {
                throw new IllegalStateException("a get did not return an entry that was put; does the server evict?");
            }
            return value;
        };
    }

    /** Since the set-up. */
    @Override
    public Map<String, Double> extras() {
        return atStart.flatMap(start -> metrics()
                        .filter(now -> now.hits() > start.hits())
                        .map(now -> Map.of(
                                HIT_RATE, 100.0 * (now.nearHits() - start.nearHits()) / (now.hits() - start.hits()))))
                .orElse(Map.of());
    }

    private Optional<CacheMetrics> metrics() {
        return store instanceof JCacheStore<?, ?> jcache && jcache.cache() instanceof RedjayCache<?, ?> redjay
                ? Optional.of(redjay.metrics())
                : Optional.empty();
    }
}
