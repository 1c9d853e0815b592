package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.contenders.JCacheContender;
import io.redjay.bench.contenders.JCacheStore;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryUpdatedListener;

/** Puts with a listener in the same JVM. The clock runs until it has heard of every one. */
public final class ListenedPuts implements Workload {
    private final LongAdder made = new LongAdder();
    private final Workload puts;
    private final Counter counter;

    public ListenedPuts(JCacheContender contender, Stage stage, boolean synchronous) {
        Counter listener = new Counter(new LongAdder());
        Cache<String, String> cache = contender.cache(stage, JCacheContender.configuration(String.class));
        cache.registerCacheEntryListener(
                new MutableCacheEntryListenerConfiguration<>(() -> listener, null, false, synchronous));
        this.counter = listener;
        this.puts = new Puts<>(new JCacheStore<>(cache), Dataset.strings());
    }

    @Override
    public Operation operation(int thread) {
        Operation put = puts.operation(thread);
        return n -> {
            made.increment();
            return put.run(n);
        };
    }

    @Override
    public void drain() {
        awaitEvents(counter.heard(), made);
    }

    static void awaitEvents(LongAdder heard, LongAdder made) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
        while (heard.sum() < made.sum() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(100_000);
        }
    }

    @Override
    public void afterBurst() {
        check(counter.heard().sum() == made.sum(), counter.heard() + " events arrived for " + made + " puts");
        puts.afterBurst();
    }

    private record Counter(LongAdder heard)
            implements CacheEntryCreatedListener<String, String>, CacheEntryUpdatedListener<String, String> {
        @Override
        public void onCreated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
            events.forEach(event -> heard.add(event.getValue() == null ? 0 : 1));
        }

        @Override
        public void onUpdated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
            onCreated(events);
        }
    }
}
