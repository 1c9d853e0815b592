package io.redjay.bench.faults;

import io.redjay.bench.faults.Library.Client;
import io.redjay.bench.faults.Sighting.Answer;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One library under one fault: an application that suffers it, and another that replaces a value meanwhile. */
final class Witness implements AutoCloseable {
    private static final String OLD = "old";
    private static final int WARM_UP_CALLS = 300;
    private static final int KEYS_PER_PUT = 500;

    final Library library;

    /** Of a key that this application has never read, so that it must ask Redis. */
    final Probe gets = new Probe(this::getNextKey);

    final Probe puts = new Probe(this::put);

    /** Of a key that it has read before. */
    final Probe hits = new Probe(this::getHeldKey);

    private final Probe replacements = new Probe(this::replace);
    private final Client other;
    private final String heldKey;
    private final String writtenKey;
    private final List<String> coldKeys;
    private final AtomicInteger coldKeysRead = new AtomicInteger();
    private volatile @Nullable Client client;
    private @Nullable Sighting opening;

    /** @param direct a way to the servers that no network fault hits */
    Witness(Library library, URI direct, boolean cluster, List<String> keys) {
        this.library = library;
        this.other = library.open(direct, cluster);
        this.heldKey = keys.get(0);
        this.writtenKey = keys.get(1);
        this.coldKeys = keys.subList(2, keys.size());
        for (int first = 0; first < keys.size(); first += KEYS_PER_PUT) {
            List<String> some = keys.subList(first, Math.min(keys.size(), first + KEYS_PER_PUT));
            other.putAll().accept(some.stream().collect(Collectors.toMap(key -> key, key -> OLD)));
        }
    }

    /** Returns whether the application has started. */
    boolean open(URI uri, boolean cluster) {
        opening = Probe.sight(() -> {
            client = library.open(uri, cluster);
            return Answer.OK;
        });
        return isOpen();
    }

    boolean isOpen() {
        return client != null;
    }

    Sighting opening() {
        return Objects.requireNonNull(opening);
    }

    void warmUp() {
        for (int i = 0; i < WARM_UP_CALLS; i++) {
            if (getNextKey() != Answer.OK || put() != Answer.OK || getHeldKey() != Answer.OLD_VALUE) {
                throw new IllegalStateException(library.label + " does not work before the fault");
            }
        }
    }

    void startCalling() {
        if (isOpen()) {
            List.of(gets, puts, hits).forEach(Probe::start);
        }
    }

    /** The other application tries until it succeeds. */
    void startReplacing() {
        replacements.start();
    }

    OptionalLong replacedAt() {
        return replacements.sightings().stream()
                .filter(sighting -> sighting.answer() == Answer.OK)
                .mapToLong(Sighting::end)
                .findFirst();
    }

    void stopCalling() {
        List.of(gets, puts, hits, replacements).forEach(Probe::stop);
    }

    @Override
    public void close() {
        stopCalling();
        other.close().run();
        if (isOpen()) {
            client().close().run();
        }
    }

    private Answer getNextKey() {
        String key = coldKeys.get(coldKeysRead.getAndIncrement());
        return client().get().apply(key) == null ? Answer.MISS : Answer.OK;
    }

    private Answer put() {
        client().put().accept(writtenKey, "value");
        return Answer.OK;
    }

    private Answer getHeldKey() {
        String value = client().get().apply(heldKey);
        return value == null ? Answer.MISS : value.equals(OLD) ? Answer.OLD_VALUE : Answer.OK;
    }

    private Answer replace() {
        other.put().accept(heldKey, "new");
        replacements.stop();
        return Answer.OK;
    }

    private Client client() {
        return Objects.requireNonNull(client);
    }
}
