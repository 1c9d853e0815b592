package io.redjay.hibernate.internal.store;

import io.redjay.internal.engine.Backend;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.settings.Settings;
import io.redjay.internal.store.Keyspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.hibernate.cache.CacheException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the regions of one database share. */
public final class Store implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Store.class);
    private static final Duration CLOCK_PERIOD = Duration.ofMillis(250);
    private static final Duration ARREARS_PERIOD = Duration.ofMillis(50);

    final Router router;
    final NearCache near;
    final ClassLoader classLoader;
    final Clocks clocks;
    final Scripts scripts;
    final Floors floors;
    final Arrears arrears;

    /** The bytes of the fills that have been sent and not answered. */
    final AtomicLong filling = new AtomicLong();

    /** How often this JVM has evicted. What a transaction holds for itself counts only until the next time. */
    final AtomicLong evictions = new AtomicLong();

    private final Settings settings;
    private final String database;
    private final Queue<Bucket> uncreated = new ConcurrentLinkedQueue<>();
    private final List<Future<?>> rounds;

    /** @param database sets this database's keys apart from those of others */
    public Store(Backend backend, ClassLoader classLoader, String database) {
        this.router = backend.router;
        this.near = backend.near;
        this.settings = backend.settings;
        this.classLoader = classLoader;
        this.database = database;
        this.clocks = new Clocks(router);
        this.scripts = new Scripts(router, near, clocks);
        this.floors = new Floors(near, scripts);
        this.arrears = new Arrears(router, near, scripts, clocks);
        LOG.info("Hibernate's entries lie under {}:hibernate/{}", settings.keyPrefix(), database);
        this.rounds = List.of(
                router.threads().every(CLOCK_PERIOD, this::refreshClocks),
                router.threads().every(ARREARS_PERIOD, () -> arrears.due().forEach(router::submit)));
    }

    private void refreshClocks() {
        if (router.hasTopology()) {
            clocks.refresh(arrears::unreachable);
        } else {
            arrears.unreachable(null);
        }
    }

    public Policy policy(String region, Policy.Strictness strictness) {
        return new Policy(region, settings.region(region), strictness);
    }

    Keyspace keyspace(String name) {
        return new Keyspace(
                settings.keyPrefix(),
                "hibernate/" + database + "/" + name,
                settings.address().database());
    }

    Bucket bucket(byte[] key, byte[] ledger, Policy policy) {
        Bucket bucket = new Bucket(key, ledger, policy);
        arrears.watch(bucket);
        return bucket;
    }

    /** Voids data now, outside any transaction. */
    public void evict(Scope scope) {
        evictions.incrementAndGet();
        Changes changes = new Changes(this);
        scope.addTo(changes);
        changes.evict();
    }

    void createSoon(Collection<Bucket> buckets) {
        uncreated.addAll(buckets);
    }

    /**
     * A bucket that a transaction finds missing is younger than that transaction, and takes none of its fills. Throws if
     * Redis refuses, but not if it is down.
     *
     * @param empty whether to void what they hold
     */
    public void createBuckets(boolean empty) {
        List<BucketRequest> requests = new ArrayList<>();
        for (Bucket bucket = uncreated.poll(); bucket != null; bucket = uncreated.poll()) {
            requests.add(scripts.create(bucket));
            if (empty) {
                arrears.add(bucket);
            }
        }
        requests.addAll(arrears.due());
        scripts.execute(requests);
        for (BucketRequest request : requests) {
            javax.cache.CacheException failure = Failures.of(request);
            if (failure != null && !(failure instanceof UnavailableException)) {
                throw new CacheException(
                        "Redis does not run the scripts of the Hibernate cache. Its user needs +info +hget +hset beside"
                                + " the commands of a JCache application. " + failure.getMessage(),
                        failure);
            }
        }
    }

    @Override
    public void close() {
        rounds.forEach(round -> round.cancel(false));
        scripts.execute(arrears.due());
        if (!arrears.isEmpty()) {
            LOG.warn("Hibernate was closed before Redis learnt of all its changes. Old data may stay until it expires");
        }
        floors.close();
    }
}
