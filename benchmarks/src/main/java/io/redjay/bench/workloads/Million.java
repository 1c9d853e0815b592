package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.RedjayCache;
import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.cache.CacheManager;

/**
 * Reads a million small entries into a cache that has just been opened. All contenders read the same entries, because a
 * SCAN would otherwise also pay for those of the others.
 */
public final class Million implements Workload {
    public static final int ENTRIES = 1_000_000;
    private static final int BATCH = 10_000;

    private final CacheManager manager;
    private final ToLongFunction<Million> readAll;
    private final List<Set<String>> batches = new ArrayList<>();
    private RedjayCache<String, String> cache;

    /** {@code readAll} returns how many entries it has read. */
    public Million(Redjay redjay, Stage stage, ToLongFunction<Million> readAll) {
        this.readAll = readAll;
        Stage shared = new Stage(stage.uri(), "all", stage.threads());
        stage.onClose(shared::close);
        cache = (RedjayCache<String, String>) redjay.cache(shared, JCacheContender.configuration(String.class));
        manager = cache.getCacheManager();
        boolean loaded = cache.containsKey(Dataset.newKey(ENTRIES - 1));
        Random random = new Random(1);
        for (int first = 0; first < ENTRIES; first += BATCH) {
            Set<String> keys = IntStream.range(first, first + BATCH)
                    .mapToObj(Dataset::newKey)
                    .collect(Collectors.toUnmodifiableSet());
            batches.add(keys);
            if (!loaded) {
                cache.putAll(keys.stream().collect(Collectors.toMap(key -> key, key -> Texts.letters(random, 16))));
            }
        }
    }

    public long preload() {
        return cache.preload(added -> {});
    }

    public long getAll() {
        return batches.stream().mapToLong(keys -> cache.getAll(keys).size()).sum();
    }

    @Override
    public Operation operation(int thread) {
        return n -> {
            check(readAll.applyAsLong(this) == ENTRIES, "not every entry was read");
            return cache;
        };
    }

    @Override
    public boolean singleShot() {
        return true;
    }

    @Override
    public void beforeBurst() {
        cache.close();
        cache = (RedjayCache<String, String>)
                manager.createCache(Stage.CACHE, JCacheContender.configuration(String.class));
        System.gc();
    }
}
