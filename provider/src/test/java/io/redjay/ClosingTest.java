package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import javax.cache.Cache;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CompletionListenerFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A cache that is closed while it loads, or tells a listener, in the background. */
class ClosingTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final List<String> happenings = new CopyOnWriteArrayList<>();
    private final Semaphore mayFinish = new Semaphore(0);

    @Test
    void aLoaderIsNotCalledOnceItIsClosed() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        Cache<String, String> cache = apps.cache(network.uri(), loading(), "timeout=30s");
        cache.containsKey("opens the connection");
        CompletionListenerFuture loaded = new CompletionListenerFuture();
        mayFinish.release();
        long reads = Servers.reads(Servers.single());

        network.holdReplies();
        cache.loadAll(Set.of("k"), false, loaded);
        await().until(() -> Servers.reads(Servers.single()) > reads);
        cache.close();
        network.resume();

        assertThatThrownBy(loaded::get).rootCause().hasMessageContaining("is closed");
        assertThat(happenings).containsExactly("closed");
    }

    @Test
    void aLoaderIsClosedOnlyAfterItsCall() throws Exception {
        Cache<String, String> cache = apps.cache(Servers.single().uri(), loading(), "timeout=30s");
        cache.loadAll(Set.of("k"), false, new CompletionListenerFuture());
        await().until(() -> happenings.contains("called"));

        Thread closing = Thread.ofPlatform().start(cache::close);
        await().until(() -> closing.getState() == Thread.State.TIMED_WAITING || !closing.isAlive());
        mayFinish.release();
        closing.join();

        assertThat(happenings).containsExactly("called", "returned", "closed");
    }

    @Test
    void aListenerIsClosedOnlyAfterItsCallAndHearsNoMore() throws Exception {
        Cache<String, String> cache = apps.cache(Servers.single().uri(), "timeout=30s");
        cache.registerCacheEntryListener(
                new MutableCacheEntryListenerConfiguration<>(Database::new, null, false, false));
        cache.put("first", "v");
        cache.put("second", "v");
        await().until(() -> happenings.contains("called"));

        Thread closing = Thread.ofPlatform().start(cache::close);
        await().until(() -> closing.getState() == Thread.State.TIMED_WAITING || !closing.isAlive());
        mayFinish.release(2);
        closing.join();

        assertThat(happenings).containsExactly("called", "returned", "closed");
    }

    private RedjayConfiguration<String, String> loading() {
        RedjayConfiguration<String, String> configuration = new RedjayConfiguration<>();
        configuration.setCacheLoaderFactory(Database::new);
        return configuration;
    }

    private final class Database
            implements CacheLoader<String, String>, CacheEntryCreatedListener<String, String>, Closeable {
        @Override
        public void onCreated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
            loadAll(Set.of());
        }

        @Override
        public String load(String key) {
            return loadAll(Set.of(key)).get(key);
        }

        @Override
        public Map<String, String> loadAll(Iterable<? extends String> keys) {
            happenings.add("called");
            mayFinish.acquireUninterruptibly();
            happenings.add("returned");
            return Map.of();
        }

        @Override
        public void close() {
            happenings.add("closed");
        }
    }
}
