package io.redjay.tck;

import java.util.ArrayList;
import java.util.List;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;

/** A listener that keeps every event, in the order of arrival. */
public final class EventLog
        implements CacheEntryCreatedListener<Integer, String>,
                CacheEntryUpdatedListener<Integer, String>,
                CacheEntryRemovedListener<Integer, String>,
                CacheEntryExpiredListener<Integer, String> {
    private final List<Event> events = new ArrayList<>();

    public CacheEntryListenerConfiguration<Integer, String> registration(boolean oldValues, boolean synchronous) {
        return new MutableCacheEntryListenerConfiguration<>(() -> this, null, oldValues, synchronous);
    }

    public synchronized List<Event> events() {
        return List.copyOf(events);
    }

    public synchronized List<Event> drain() {
        List<Event> drained = events();
        events.clear();
        return drained;
    }

    @Override
    public void onCreated(Iterable<CacheEntryEvent<? extends Integer, ? extends String>> batch) {
        add(batch);
    }

    @Override
    public void onUpdated(Iterable<CacheEntryEvent<? extends Integer, ? extends String>> batch) {
        add(batch);
    }

    @Override
    public void onRemoved(Iterable<CacheEntryEvent<? extends Integer, ? extends String>> batch) {
        add(batch);
    }

    @Override
    public void onExpired(Iterable<CacheEntryEvent<? extends Integer, ? extends String>> batch) {
        add(batch);
    }

    private synchronized void add(Iterable<CacheEntryEvent<? extends Integer, ? extends String>> batch) {
        batch.forEach(event -> events.add(Event.of(event)));
    }
}
