package io.redjay.soak.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.RedjayConfiguration;
import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Key;
import io.redjay.soak.history.Terms;
import io.redjay.spi.ValueCodec;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryUpdatedListener;

/** One cache for each {@link Area}. */
final class Caches {
    private final Map<Area, Cache<String, String>> byArea = new EnumMap<>(Area.class);

    Caches(CacheManager manager, Journal journal, Loader loader) {
        for (Area area : Area.values()) {
            Cache<String, String> fromSettings = manager.getCache(area.cacheName());
            byArea.put(
                    area,
                    fromSettings != null
                            ? fromSettings
                            : manager.createCache(area.cacheName(), configurationOf(area, journal, loader)));
        }
    }

    Cache<String, String> of(Area area) {
        return Objects.requireNonNull(byArea.get(area));
    }

    private static RedjayConfiguration<String, String> configurationOf(Area area, Journal journal, Loader loader) {
        RedjayConfiguration<String, String> plain =
                new RedjayConfiguration<String, String>().setTypes(String.class, String.class);
        return switch (area) {
            case MIXED, COUNTERS, WATCHED, DEGRADING -> plain;
            case SLOW -> plain.setValueCodec(new SlowCodec());
            case LARGE -> plain.setCompression(false);
            case EXPIRING -> plain.setTtl(Terms.TTL);
            case LOADING -> plain.setReadThrough(true).setCacheLoaderFactory(() -> loader);
            case LISTENED ->
                plain.addCacheEntryListenerConfiguration(
                        new MutableCacheEntryListenerConfiguration<>(() -> new Listener(journal), null, false, false));
        };
    }

    private static final class SlowCodec implements ValueCodec<String> {
        private static final long LONGEST_DECODING_NANOS = 4_000_000;

        @Override
        public byte[] encode(String value) {
            return value.getBytes(UTF_8);
        }

        @Override
        public String decode(byte[] bytes) {
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_DECODING_NANOS));
            return new String(bytes, UTF_8);
        }
    }

    private record Listener(Journal journal)
            implements CacheEntryCreatedListener<String, String>, CacheEntryUpdatedListener<String, String> {

        @Override
        public void onCreated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
            onUpdated(events);
        }

        @Override
        public void onUpdated(Iterable<CacheEntryEvent<? extends String, ? extends String>> events) {
            for (CacheEntryEvent<? extends String, ? extends String> event : events) {
                Key key = new Key(Area.LISTENED, event.getKey());
                long now = journal.clock.after();
                journal.done(Call.HEARD, key, now, now, Values.numberOf(key, event.getValue()), Event.NOTHING);
            }
        }
    }
}
