package io.redjay.internal.events;

import io.redjay.internal.store.Audience;
import io.redjay.internal.support.Closeables;
import io.redjay.internal.support.ClosingGate;
import java.time.Duration;
import java.util.List;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.Factory;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryEventFilter;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/** A user's listener and its filter. */
final class Registration<K, V> implements AutoCloseable {
    final CacheEntryListenerConfiguration<K, V> configuration;
    final boolean synchronous;
    final boolean wantsOldValues;

    private final CacheEntryListener<? super K, ? super V> listener;
    private final @Nullable CacheEntryEventFilter<? super K, ? super V> filter;
    private final ClosingGate gate;
    private final Duration patience;

    /** @param patience how long {@link #close} waits for a call that is under way */
    Registration(CacheEntryListenerConfiguration<K, V> configuration, String cacheName, Duration patience) {
        this.gate = new ClosingGate(cacheName);
        this.patience = patience;
        this.configuration = configuration;
        this.synchronous = configuration.isSynchronous();
        this.wantsOldValues = configuration.isOldValueRequired();
        this.listener = configuration.getCacheEntryListenerFactory().create();
        Factory<CacheEntryEventFilter<? super K, ? super V>> filters = configuration.getCacheEntryEventFilterFactory();
        this.filter = filters == null ? null : filters.create();
    }

    int audience() {
        return Audience.CHANGES
                | (wantsOldValues ? Audience.OLD_VALUES : 0)
                | (hears(EventType.EXPIRED) ? Audience.EXPIRY : 0);
    }

    boolean hears(EventType type) {
        return switch (type) {
            case CREATED -> listener instanceof CacheEntryCreatedListener;
            case UPDATED -> listener instanceof CacheEntryUpdatedListener;
            case REMOVED -> listener instanceof CacheEntryRemovedListener;
            case EXPIRED -> listener instanceof CacheEntryExpiredListener;
        };
    }

    /** The event must be of a type that this {@link #hears}. */
    void deliver(CacheEntryEvent<K, V> event) {
        if (listener instanceof AutoCloseable || filter instanceof AutoCloseable) {
            gate.runUnlessShut(() -> call(event));
        } else {
            call(event);
        }
    }

    @SuppressWarnings("unchecked") // a listener of supertypes can take these events
    private void call(CacheEntryEvent<K, V> event) {
        if (filter != null && !filter.evaluate(event)) {
            return;
        }
        List<CacheEntryEvent<? extends K, ? extends V>> events = List.of(event);
        switch (event.getEventType()) {
            case CREATED -> ((CacheEntryCreatedListener<K, V>) listener).onCreated(events);
            case UPDATED -> ((CacheEntryUpdatedListener<K, V>) listener).onUpdated(events);
            case REMOVED -> ((CacheEntryRemovedListener<K, V>) listener).onRemoved(events);
            case EXPIRED -> ((CacheEntryExpiredListener<K, V>) listener).onExpired(events);
        }
    }

    @Override
    public void close() {
        gate.shut(patience);
        Closeables.closeAll(listener, filter);
    }
}
