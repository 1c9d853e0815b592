package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;

/** A listener that writes down what it hears, as {@code UPDATED key old>new}. */
final class Recorder
        implements CacheEntryCreatedListener<String, String>,
                CacheEntryUpdatedListener<String, String>,
                CacheEntryRemovedListener<String, String>,
                CacheEntryExpiredListener<String, String> {
    final Queue<String> heard = new ConcurrentLinkedQueue<>();
    volatile Consumer<String> afterEach = key -> {};
    MutableCacheEntryListenerConfiguration<String, String> configuration;

    static Recorder listenTo(Cache<String, String> cache, boolean synchronous) {
        Recorder recorder = new Recorder();
        recorder.configuration = new MutableCacheEntryListenerConfiguration<>(() -> recorder, null, true, synchronous);
        cache.registerCacheEntryListener(recorder.configuration);
        return recorder;
    }

    void awaitExactly(String... events) {
        await().untilAsserted(() -> assertThat(heard).containsExactly(events));
    }

    @Override
    public void onCreated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
        events.forEach(event -> note(event, event.getValue()));
    }

    @Override
    public void onUpdated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
        events.forEach(event -> note(event, event.getOldValue() + ">" + event.getValue()));
    }

    @Override
    public void onRemoved(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
        events.forEach(event -> note(event, event.getOldValue()));
    }

    @Override
    public void onExpired(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
        onRemoved(events);
    }

    private void note(CacheEntryEvent<? extends String, ? extends String> event, String values) {
        heard.add(event.getEventType() + " " + event.getKey() + " " + values);
        afterEach.accept(event.getKey());
    }
}
