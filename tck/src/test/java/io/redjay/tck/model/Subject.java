package io.redjay.tck.model;

import static java.util.Comparator.comparingInt;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toSet;
import static org.awaitility.Awaitility.await;

import io.redjay.RedjayConfiguration;
import io.redjay.tck.Event;
import io.redjay.tck.EventLog;
import io.redjay.tck.model.Outcome.Counts;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.management.CacheStatisticsMXBean;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** One provider's cache, watched through the standard's API alone. */
final class Subject implements AutoCloseable {
    private final World world = new World();
    private final EventLog log = new EventLog();
    private final Cache<Integer, String> cache;
    private final CacheStatisticsMXBean statistics;

    Subject(CacheManager manager, String name, Setup setup) throws MalformedObjectNameException {
        RedjayConfiguration<Integer, String> configuration = new RedjayConfiguration<Integer, String>()
                .setTypes(Integer.class, String.class)
                .setNearCacheEnabled(setup.nearCache())
                .setCacheLoaderFactory(() -> world)
                .setReadThrough(setup.readThrough())
                .setCacheWriterFactory(() -> world)
                .setWriteThrough(setup.writeThrough())
                .setExpiryPolicyFactory(() -> setup.policy().factory.apply(world))
                .setStatisticsEnabled(setup.statistics());
        if (setup.listener() != Setup.Listener.NONE) {
            configuration.addCacheEntryListenerConfiguration(
                    log.registration(setup.listener() == Setup.Listener.WITH_OLD_VALUES, true));
        }
        cache = manager.createCache(name, configuration);
        statistics = setup.statistics() ? statisticsOf(name) : null;
    }

    Outcome perform(Step step) {
        world.set(step.weather());
        if (statistics != null) {
            statistics.clear();
        }
        Object result = Outcome.attempt(() -> step.operation().call(cache, step));
        return new Outcome(
                result,
                world.drainCalls(),
                byKey(log.drain()),
                statistics == null ? Counts.NONE : Counts.of(statistics));
    }

    Set<Integer> presentKeys() {
        return IntStream.range(0, Steps.KEYS).boxed().filter(cache::containsKey).collect(toSet());
    }

    /**
     * For the reference, which keeps an expired entry until a call stumbles on it, and then often takes it for a live
     * one. Removing it now has it announced exactly once.
     */
    List<Event> sweepExpired() {
        world.set(Weather.CALM);
        Set<Integer> present = presentKeys();
        cache.removeAll(IntStream.range(0, Steps.KEYS)
                .boxed()
                .filter(key -> !present.contains(key))
                .collect(toSet()));
        world.drainCalls();
        return log.drain();
    }

    /** For Redjay, whose callers do not wait for the events of expiry. */
    List<Event> awaitEvents(int count) {
        if (log.events().size() < count) {
            await().pollInterval(1, MILLISECONDS).until(() -> log.events().size() >= count);
        }
        return log.drain();
    }

    @Override
    public void close() {
        cache.getCacheManager().destroyCache(cache.getName());
    }

    static List<Event> byKey(List<Event> events) {
        return events.stream().sorted(comparingInt(Event::key)).toList();
    }

    private static CacheStatisticsMXBean statisticsOf(String name) throws MalformedObjectNameException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName pattern = new ObjectName("javax.cache:type=CacheStatistics,*,Cache=" + name);
        return JMX.newMXBeanProxy(
                server, server.queryNames(pattern, null).iterator().next(), CacheStatisticsMXBean.class);
    }
}
