package io.redjay.internal.engine;

import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** Loads for which Redis can give no lease. This manager's callers of one key share one, and nothing is stored. */
final class OfflineLoads {
    /** A loader that reads other keys waits for nobody, so no two loads can wait for each other. */
    private static final ThreadLocal<Boolean> LOADING = new ThreadLocal<>();

    private static final class Flight {
        final CountDownLatch landed = new CountDownLatch(1);
        volatile boolean followed;

        // Written before the latch opens.
        boolean succeeded;
        byte @Nullable [] value;
    }

    private final Coding coding;
    private final Duration patience;
    private final ConcurrentMap<RedisKey, Flight> flights = new ConcurrentHashMap<>();

    OfflineLoads(Coding coding, Duration patience) {
        this.coding = coding;
        this.patience = patience;
    }

    /** A load that began before a write must not answer a read that began after it. */
    void written(List<Change> changes) {
        for (int i = 0; i < changes.size() && !flights.isEmpty(); i++) {
            flights.remove(changes.get(i).target.id());
        }
    }

    void cleared() {
        flights.clear();
    }

    void load(List<Seen> absent, Loader loader, boolean bulk, BiConsumer<Seen, @Nullable Object> results) {
        long deadline = System.nanoTime() + patience.toNanos();
        for (List<Seen> open = absent; !open.isEmpty(); ) {
            boolean mayFollow = LOADING.get() == null && deadline - System.nanoTime() > 0;
            Map<Seen, Flight> led = new LinkedHashMap<>();
            Map<Seen, Flight> followed = new LinkedHashMap<>();
            for (Seen seen : open) {
                Flight own = new Flight();
                Flight flight = mayFollow ? board(seen.id(), own) : own;
                (flight == own ? led : followed).put(seen, flight);
            }
            if (!led.isEmpty()) {
                lead(led, loader, bulk, results);
            }
            open = follow(followed, deadline, results);
        }
    }

    private Flight board(RedisKey id, Flight own) {
        return flights.merge(id, own, (known, unused) -> {
            known.followed = true;
            return known;
        });
    }

    private void lead(Map<Seen, Flight> led, Loader loader, boolean bulk, BiConsumer<Seen, @Nullable Object> results) {
        Boolean outer = LOADING.get();
        LOADING.set(true);
        try {
            Map<Object, @Nullable Object> loaded =
                    loader.load(led.keySet().stream().map(Seen::key).toList(), bulk);
            led.forEach((seen, flight) -> {
                flights.remove(seen.id(), flight);
                Object value = loaded.get(seen.key());
                // Encoded, so that each follower gets an instance of its own.
                flight.value = flight.followed && value != null ? coding.values.encode(value) : null;
                flight.succeeded = true;
                results.accept(seen, value);
            });
        } finally {
            if (outer == null) {
                LOADING.remove();
            }
            led.forEach((seen, flight) -> {
                flights.remove(seen.id(), flight);
                flight.landed.countDown();
            });
        }
    }

    /** Returns the entries whose load failed or took too long. */
    private List<Seen> follow(Map<Seen, Flight> followed, long deadline, BiConsumer<Seen, @Nullable Object> results) {
        List<Seen> unanswered = new ArrayList<>();
        followed.forEach((seen, flight) -> {
            if (hasLanded(flight, deadline) && flight.succeeded) {
                results.accept(seen, coding.decode(flight.value));
            } else {
                unanswered.add(seen);
            }
        });
        return unanswered;
    }

    private static boolean hasLanded(Flight flight, long deadline) {
        try {
            return flight.landed.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CacheException("Interrupted while waiting for another caller's load", e);
        }
    }
}
