package io.redjay.internal.jcache;

import io.redjay.CacheMetrics;
import io.redjay.RedjayConfiguration;
import io.redjay.internal.engine.Engine;
import java.util.concurrent.locks.ReentrantLock;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.management.CacheMXBean;
import javax.cache.management.CacheStatisticsMXBean;

/** What can change while a cache is open (listeners, statistics, management), one change at a time. */
final class Administration<K, V> implements AutoCloseable {
    // Not a monitor: registering a listener waits for Redis.
    private final ReentrantLock lock = new ReentrantLock();
    private final MBeans mbeans;
    private final Engine<K, V> engine;
    private volatile RedjayConfiguration<K, V> configuration;
    private boolean closed;

    Administration(MBeans mbeans, Engine<K, V> engine, RedjayConfiguration<K, V> configuration) {
        this.mbeans = mbeans;
        this.engine = engine;
        this.configuration = configuration;
    }

    /** Puts the configuration that the cache was created with into effect. */
    void start() {
        whileOpen(() -> configuration.getCacheEntryListenerConfigurations().forEach(engine::register));
        whileOpen(() -> mbeans.showMetrics(CacheMetrics.class, engine::metrics));
        setStatisticsEnabled(configuration.isStatisticsEnabled());
        setManagementEnabled(configuration.isManagementEnabled());
    }

    /** A copy, through which nothing can be changed. */
    RedjayConfiguration<K, V> configuration() {
        return new RedjayConfiguration<>(configuration);
    }

    void register(CacheEntryListenerConfiguration<K, V> listener) {
        whileOpen(() -> {
            RedjayConfiguration<K, V> next = configuration().addCacheEntryListenerConfiguration(listener);
            engine.register(listener);
            configuration = next;
        });
    }

    void deregister(CacheEntryListenerConfiguration<K, V> listener) {
        whileOpen(() -> {
            configuration = configuration().removeCacheEntryListenerConfiguration(listener);
            engine.deregister(listener);
        });
    }

    void setStatisticsEnabled(boolean enabled) {
        whileOpen(() -> {
            mbeans.show(enabled, "CacheStatistics", engine.statistics, CacheStatisticsMXBean.class);
            engine.statistics.setEnabled(enabled);
            configuration = configuration().setStatisticsEnabled(enabled);
        });
    }

    void setManagementEnabled(boolean enabled) {
        whileOpen(() -> {
            mbeans.show(enabled, "CacheConfiguration", new ConfigurationBean(() -> configuration), CacheMXBean.class);
            configuration = configuration().setManagementEnabled(enabled);
        });
    }

    @Override
    public void close() {
        whileOpen(() -> {
            closed = true;
            mbeans.close();
            engine.close();
        });
    }

    private void whileOpen(Runnable change) {
        lock.lock();
        try {
            if (!closed) {
                change.run();
            }
        } finally {
            lock.unlock();
        }
    }
}
