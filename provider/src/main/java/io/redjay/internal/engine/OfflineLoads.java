package io.redjay.internal.engine;

import static java.util.Objects.requireNonNull;

import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.FutureWait;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Loads for which Redis can give no lease. This manager's callers of one key share one, and nothing is stored. */
final class OfflineLoads {

    private static final class Flight {
        final CompletableFuture<Boolean> landed = new CompletableFuture<>();
        volatile boolean followed;

        // Written before the flight lands.
        boolean succeeded;
        byte @Nullable [] value;
    }

    private final Coding coding;
    private final LoaderCalls calls;
    private final ConcurrentMap<RedisKey, Flight> flights = new ConcurrentHashMap<>();

    OfflineLoads(Coding coding, LoaderCalls calls) {
        this.coding = coding;
        this.calls = calls;
    }

    /** A load that began before a write must not answer a read that began after it. */
    void written(List<? extends Encoded> writes) {
        for (int i = 0; i < writes.size() && !flights.isEmpty(); i++) {
            flights.remove(writes.get(i).id());
        }
    }

    void cleared() {
        flights.clear();
    }

    Pending load(List<Seen> absent, Loader loader, BiConsumer<Seen, @Nullable Object> results) {
        if (absent.isEmpty()) {
            return Pending.DONE;
        }
        Trip trip = new Trip(absent, loader, results);
        return Pending.repeat(() -> !trip.open.isEmpty(), trip::leg);
    }

    private Flight board(RedisKey id, Flight own) {
        return flights.merge(id, own, (known, _) -> {
            known.followed = true;
            return known;
        });
    }

    /** One call's entries, until each has been loaded by it or by another. */
    private final class Trip {
        private final Loader loader;
        private final BiConsumer<Seen, @Nullable Object> results;
        private final long deadline = calls.deadline();

        /** A loader that reads other keys waits for nobody, so no two loads can wait for each other. */
        private boolean mayFollow = !LoaderCalls.isInsideLoader();

        List<Seen> open;

        Trip(List<Seen> absent, Loader loader, BiConsumer<Seen, @Nullable Object> results) {
            this.open = absent;
            this.loader = loader;
            this.results = results;
        }

        /** Leaves open the entries whose load by another failed or took too long. */
        Pending leg() {
            IdentityHashMap<Seen, Flight> led = new IdentityHashMap<>();
            IdentityHashMap<Seen, Flight> followed = new IdentityHashMap<>();
            for (Seen seen : open) {
                Flight own = new Flight();
                Flight flight = mayFollow ? board(seen.id(), own) : own;
                (flight == own ? led : followed).put(seen, flight);
            }
            List<Seen> own = open.stream().filter(led::containsKey).toList();
            open = new ArrayList<>();
            return lead(own, led)
                    .thenBegin(() ->
                            Pending.each(followed.keySet(), seen -> follow(seen, requireNonNull(followed.get(seen)))));
        }

        private Pending lead(List<Seen> entries, IdentityHashMap<Seen, Flight> led) {
            return calls.load(loader, entries, (seen, value) -> {
                        Flight flight = requireNonNull(led.get(seen));
                        flights.remove(seen.id(), flight);
                        // Encoded, so that each follower gets an instance of its own.
                        flight.value = flight.followed && value != null ? coding.values.encode(value) : null;
                        flight.succeeded = true;
                        results.accept(seen, value);
                    })
                    .always(() -> led.forEach((seen, flight) -> {
                        flights.remove(seen.id(), flight);
                        flight.landed.complete(true);
                    }));
        }

        private Pending follow(Seen seen, Flight flight) {
            return FutureWait.forOthers(flight.landed, deadline).then(() -> {
                boolean landed = flight.landed.isDone();
                if (landed && flight.succeeded) {
                    results.accept(seen, coding.decode(flight.value));
                } else {
                    open.add(seen);
                    mayFollow &= landed && deadline - System.nanoTime() > 0;
                }
            });
        }
    }
}
