package io.redjay;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.redjay.internal.jcache.CacheObservers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;

/**
 * Shows a manager's {@link ManagerMetrics} and the {@link CacheMetrics} of all its caches in Micrometer, which the
 * application must bring. A cache's meters appear when it is created, and go when it is closed.
 *
 * <pre>{@code
 * new RedjayMeters(manager).bindTo(registry);
 * }</pre>
 */
@SuppressWarnings("exports") // A transitive requirement would make every module need Micrometer to compile.
public final class RedjayMeters implements MeterBinder, AutoCloseable {
    private final RedjayCacheManager manager;
    private final CacheObservers observers;
    private final Tags tags;
    private final Map<MeterRegistry, Binding> bindings = new ConcurrentHashMap<>();

    /** For a registry's only Redjay manager. */
    public RedjayMeters(CacheManager manager) {
        this(manager, Tags.empty());
    }

    /** Adds these tags to every meter. Managers that share a registry need tags that set them apart. */
    public RedjayMeters(CacheManager manager, Iterable<Tag> tags) {
        this.manager = manager.unwrap(RedjayCacheManager.class);
        this.observers = manager.unwrap(CacheObservers.class);
        this.tags = Tags.of(tags);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Binding binding = new Binding(registry);
        if (bindings.putIfAbsent(registry, binding) == null) {
            binding.start();
        }
    }

    /** Removes the meters, as closing the manager does. */
    @Override
    public void close() {
        bindings.values().forEach(observers::remove);
        bindings.clear();
    }

    private final class Binding implements CacheObservers.Observer {
        private final MeterRegistry registry;
        private final MeterSet<RedjayCacheManager, ManagerMetrics> shared;
        private final Map<RedjayCache<?, ?>, MeterSet<?, ?>> byCache = new HashMap<>();

        Binding(MeterRegistry registry) {
            this.registry = registry;
            this.shared = new MeterSet<>(registry, manager, RedjayCacheManager::metrics, tags);
        }

        void start() {
            shared.gauge(
                    "redjay.available", null, "1 while every primary answers", metrics -> metrics.available() ? 1 : 0);
            shared.counter(
                    "redjay.outage",
                    "seconds",
                    "Time in which some primary did not answer",
                    metrics -> metrics.outageTime().toMillis() / 1e3);
            shared.gauge("redjay.near.used", "bytes", "Heap taken by all near copies", ManagerMetrics::nearBytes);
            shared.gauge("redjay.near.budget", "bytes", "The limit on that heap", ManagerMetrics::nearBudgetBytes);
            shared.timer(
                    "redjay.redis.round.trips",
                    "Round trips to Redis",
                    ManagerMetrics::roundTrips,
                    ManagerMetrics::roundTripTime);
            shared.timeGauge(
                    "redjay.redis.latency.median", "Of the last minute's round trips", ManagerMetrics::medianLatency);
            shared.timeGauge(
                    "redjay.redis.latency.p99", "Of the last minute's round trips", ManagerMetrics::p99Latency);
            shared.gauge(
                    "redjay.async.usage", null, "Share of the limit on asynchronous calls", ManagerMetrics::asyncUsage);
            observers.add(this);
        }

        @Override
        public void opened(RedjayCache<?, ?> cache) {
            MeterSet<RedjayCache<?, ?>, CacheMetrics> meters =
                    new MeterSet<>(registry, cache, RedjayCache::metrics, tags.and("cache", cache.getName()));
            byCache.put(cache, meters);
            String gets = "Keys that were read";
            meters.counter("redjay.cache.gets", null, gets, CacheMetrics::nearHits, "result", "near_hit");
            meters.counter("redjay.cache.gets", null, gets, CacheMetrics::remoteHits, "result", "remote_hit");
            meters.counter("redjay.cache.gets", null, gets, CacheMetrics::misses, "result", "miss");
            meters.counter("redjay.cache.puts", null, "Values stored by writes", CacheMetrics::puts);
            meters.counter("redjay.cache.removals", null, "Removals of single keys", CacheMetrics::removals);
            meters.timer(
                    "redjay.cache.loads", "Calls of a loader, and fills", CacheMetrics::loads, CacheMetrics::loadTime);
            meters.counter("redjay.cache.load.failures", null, "Loads that threw", CacheMetrics::loadFailures);
            meters.counter("redjay.cache.refreshes", null, "Entries reloaded ahead of expiry", CacheMetrics::refreshes);
            meters.counter("redjay.cache.grace.hits", null, "Expired values served", CacheMetrics::graceHits);
            meters.counter(
                    "redjay.cache.invalidations",
                    null,
                    "Near copies of entries that changed",
                    CacheMetrics::invalidations);
            meters.counter("redjay.cache.evictions", null, "Near copies dropped for room", CacheMetrics::evictions);
            meters.gauge("redjay.cache.near.entries", null, "Near copies", CacheMetrics::nearEntries);
            meters.gauge("redjay.cache.near.used", "bytes", "Heap taken by near copies", CacheMetrics::nearBytes);
            meters.counter(
                    "redjay.cache.unreadable", null, "Values that could not be read", CacheMetrics::unreadableValues);
            meters.counter("redjay.cache.event.gaps", null, "Possible losses of events", CacheMetrics::eventGaps);
        }

        @Override
        public void closed(RedjayCache<?, ?> cache) {
            MeterSet<?, ?> meters = byCache.remove(cache);
            if (meters != null) {
                meters.remove();
            }
        }

        @Override
        public void ended() {
            shared.remove();
        }
    }

    /** The meters that read snapshots of type {@code M} from one source. */
    private static final class MeterSet<S, M> {
        private final MeterRegistry registry;
        private final S source;
        private final Function<S, M> snapshot;
        private final Tags tags;
        private final List<Meter> meters = new ArrayList<>();

        MeterSet(MeterRegistry registry, S source, Function<S, M> snapshot, Tags tags) {
            this.registry = registry;
            this.source = source;
            this.snapshot = snapshot;
            this.tags = tags;
        }

        void counter(String name, @Nullable String unit, String help, ToDoubleFunction<M> value, String... moreTags) {
            meters.add(FunctionCounter.builder(name, source, reading(value))
                    .baseUnit(unit)
                    .description(help)
                    .tags(tags.and(moreTags))
                    .register(registry));
        }

        void gauge(String name, @Nullable String unit, String help, ToDoubleFunction<M> value) {
            meters.add(Gauge.builder(name, source, reading(value))
                    .baseUnit(unit)
                    .description(help)
                    .tags(tags)
                    .register(registry));
        }

        void timeGauge(String name, String help, Function<M, Duration> time) {
            meters.add(TimeGauge.builder(name, source, TimeUnit.NANOSECONDS, nanos(time))
                    .description(help)
                    .tags(tags)
                    .register(registry));
        }

        void timer(String name, String help, ToLongFunction<M> count, Function<M, Duration> total) {
            meters.add(FunctionTimer.builder(
                            name,
                            source,
                            from -> count.applyAsLong(snapshot.apply(from)),
                            nanos(total),
                            TimeUnit.NANOSECONDS)
                    .description(help)
                    .tags(tags)
                    .register(registry));
        }

        void remove() {
            meters.forEach(registry::remove);
        }

        private ToDoubleFunction<S> nanos(Function<M, Duration> time) {
            return reading(metrics -> (double) time.apply(metrics).toNanos());
        }

        private ToDoubleFunction<S> reading(ToDoubleFunction<M> value) {
            return from -> value.applyAsDouble(snapshot.apply(from));
        }
    }
}
