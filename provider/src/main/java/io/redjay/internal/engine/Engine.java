package io.redjay.internal.engine;

import io.redjay.CacheMetrics;
import io.redjay.RedjayConfiguration;
import io.redjay.internal.events.AudienceView;
import io.redjay.internal.events.CacheEvents;
import io.redjay.internal.events.EventDecoder;
import io.redjay.internal.near.Watches;
import io.redjay.internal.redis.Router;
import io.redjay.internal.settings.CacheSettings;
import io.redjay.internal.settings.OnFailure;
import io.redjay.internal.store.EntryStore;
import io.redjay.internal.store.EventStore;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.LeaseStore;
import io.redjay.internal.store.LockStore;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.Pending;
import io.redjay.internal.support.Threads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.cache.Cache;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts one cache's parts together. */
public final class Engine<K, V> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    public final Statistics statistics = new Statistics();
    public final Reads reads;
    public final Lookups lookups;
    public final Writes writes;
    public final Processors processors;
    public final WholeCache wholeCache;

    private final String name;
    private final Backend backend;
    private final Threads threads;
    private final Customizations customizations;
    private final Coding coding;
    private final Tiers tiers;
    private final CacheEvents<K, V> events;
    private final Loads loads;
    private volatile boolean closed;

    /** Events will name {@code source} as theirs. Here it is only asked for its name. */
    public Engine(Backend backend, Cache<K, V> source, RedjayConfiguration<K, V> configuration) {
        name = source.getName();
        this.backend = backend;
        threads = backend.threads;
        Router router = backend.router;
        Watches watches = backend.near.watches();
        CacheSettings settings = backend.settings.cache(name, configuration.settings());
        customizations = new Customizations(name, configuration, settings, backend.classLoader, router.timeout());

        Keyspace keyspace = keyspace(backend, name);
        coding = new Coding(keyspace, customizations.codecOptions, customizations.shardKey);
        Expiry expiry = expiry(settings);
        EntryStore entries = new EntryStore(router, keyspace, customizations.shardKey != null, expiry.grace);
        Doubts doubts = backend.doubtsOf(name);
        tiers = new Tiers(backend.near, entries, coding, doubts, settings, expiry);

        EventStore eventStore = new EventStore(router, keyspace);
        events = new CacheEvents<>(
                router,
                backend.subscriptions,
                eventStore,
                new AudienceView(backend.near, entries, eventStore.audienceKey()),
                new EventDecoder<>(source, keyspace, coding.keys, coding.values),
                settings.loadTimeout());

        LoaderCalls calls = new LoaderCalls(coding, statistics.counters, settings.loadTimeout());
        Writer writer = customizations.writer == null || !configuration.isWriteThrough()
                ? null
                : new Writer(customizations.writer);
        KeyLocks locks = new KeyLocks(new LockStore(router, keyspace), watches, threads, settings.loadTimeout());
        LeaseStore leaseStore = new LeaseStore(router, expiry.grace);
        LoadLeases leases = new LoadLeases(leaseStore, coding, watches, threads, calls, tiers);
        Access access = new Access(expiry, tiers, events);
        ChangeSender sender = new ChangeSender(tiers, coding, expiry, locks, statistics, events);
        Amends amends = new Amends(doubts, router, keyspace, tiers, writer == null ? null : locks);
        Degradation degradation = new Degradation(settings.onFailure() == OnFailure.DEGRADE, amends, writer);
        OfflineLoads offline = new OfflineLoads(coding, calls);
        Committer committer = new Committer(
                tiers, sender, expiry, access, locks, amends, degradation, offline, writer, statistics, events);

        CacheLoader<Object, Object> readThrough = configuration.isReadThrough() ? customizations.loader : null;
        loads = new Loads(calls, leases, offline, committer, tiers, coding);
        Reloads reloads = new Reloads(name, backend, expiry, tiers, coding, calls, committer, statistics.counters);
        reads = new Reads(tiers, coding, access, statistics, loads, reloads, backend.async, readThrough);
        lookups = new Lookups(
                backend, tiers, coding, reads, leaseStore, committer, statistics.counters, settings.loadTimeout());
        writes = new Writes(
                committer, new BulkCommitter(committer, sender, coding, events), coding, expiry, backend.async);
        processors = new Processors(
                tiers,
                coding,
                leases,
                locks,
                committer,
                access,
                statistics,
                readThrough == null ? null : seen -> calls.load(Loader.of(readThrough, false), seen));

        wholeCache = new WholeCache(
                router,
                backend.near,
                tiers,
                coding,
                reads,
                writes,
                degradation,
                offline,
                writer != null,
                statistics,
                events);
    }

    private Expiry expiry(CacheSettings settings) {
        try {
            return new Expiry(name, customizations.expiryPolicy, settings);
        } catch (RuntimeException refused) {
            customizations.close();
            throw refused;
        }
    }

    private static Keyspace keyspace(Backend backend, String name) {
        return new Keyspace(
                backend.settings.keyPrefix(), name, backend.settings.address().database());
    }

    /** Returns at once, and tells {@code listener} how it went. */
    public void loadAll(List<?> keys, boolean replace, @Nullable CompletionListener listener) {
        threads.load(() -> {
            try {
                Chunks.each(keys, (List<Object> chunk) -> {
                    CacheLoader<Object, Object> loader = customizations.loader;
                    if (loader == null) {
                        return;
                    }
                    if (closed) {
                        throw new IllegalStateException("Cache " + name + " was closed during loadAll");
                    }
                    loads.loadAll(chunk, Loader.of(loader, true), replace);
                });
            } catch (RuntimeException | Error e) {
                if (listener == null) {
                    LOG.warn("loadAll failed on cache {}", name, e);
                } else {
                    listener.onException(e instanceof Exception known ? known : new CacheLoaderException(e));
                }
                return;
            }
            if (listener != null) {
                listener.onCompletion();
            }
        });
    }

    public CompletableFuture<@Nullable Void> blockingAsync(Runnable work) {
        return backend.async.run(Async.weigh(1, 0), () -> Pending.blocking(work).yielding(() -> null));
    }

    public void register(CacheEntryListenerConfiguration<K, V> listener) {
        events.register(listener);
    }

    public void deregister(CacheEntryListenerConfiguration<K, V> listener) {
        events.deregister(listener);
    }

    public CacheMetrics metrics() {
        return statistics.counters.snapshot(tiers.region, coding.values.unreadableCount(), events.gaps());
    }

    @Override
    public void close() {
        closed = true;
        events.close();
        tiers.close();
        backend.closed(name);
        customizations.close();
    }
}
