package io.redjay.internal.near;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.redjay.internal.redis.Bulletin;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.Heartbeat;
import io.redjay.internal.redis.Router;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The copies of all of a manager's caches, within one budget of bytes, found by their Redis keys.
 *
 * <p>An invalidation first counts itself on the key's {@link Mark} and then removes the copy. A fill checks the mark
 * and installs its copy under the same lock as that removal. So either the fill sees the count, or the removal sees the
 * copy.
 */
public final class NearCache {
    /** One copy may take this share of the budget, so that it cannot push out all the others. */
    private static final int LARGEST_SHARE = 4;

    private static final long SHORTEST_BEAT_NANOS = Duration.ofMillis(1).toNanos();
    private static final long LONGEST_BEAT_NANOS = Duration.ofSeconds(1).toNanos();

    private final Router router;
    private final Duration maxStaleness;
    private final long budgetBytes;
    private final long largestCopy;
    final LongAdder bytes = new LongAdder();
    private final LongAdder evictions = new LongAdder();
    private final ConcurrentMap<RedisKey, Copy> kept;
    private final ConcurrentMap<RedisKey, Mark> marks = new ConcurrentHashMap<>();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Watches watches;
    private final Fences fences = new Fences(this::askAllPrimaries);

    @SuppressWarnings("FutureReturnValueIgnored") // the heartbeats end with the manager's threads
    public NearCache(Router router, String keyPrefix, long budgetBytes, Duration maxStaleness) {
        this.router = router;
        this.maxStaleness = maxStaleness;
        this.budgetBytes = budgetBytes;
        this.largestCopy = Math.min(Integer.MAX_VALUE, budgetBytes / LARGEST_SHARE);
        this.watches = new Watches(router);
        // Evicting on the caller's thread keeps a fast stream of fills from outrunning the budget.
        this.kept = Caffeine.newBuilder()
                .maximumWeight(budgetBytes)
                .weigher((RedisKey key, Copy copy) -> (int) copy.weight)
                .executor(Runnable::run)
                .evictionListener(this::evicted)
                .removalListener(NearCache::removed)
                .build()
                .asMap();
        Duration period = heartbeatPeriod(maxStaleness);
        String bulletins = Keyspace.bulletins(keyPrefix);
        router.onTrackedConnection(connection ->
                link(connection, router.isSingleServer() ? null : new Bulletin(bulletins, period.dividedBy(2))));
        router.threads().every(period, () -> links.forEach(Link::beat));
    }

    public static Duration heartbeatPeriod(Duration maxStaleness) {
        long beat = maxStaleness.isZero() ? LONGEST_BEAT_NANOS : maxStaleness.toNanos() / 4;
        return Duration.ofNanos(Math.clamp(beat, SHORTEST_BEAT_NANOS, LONGEST_BEAT_NANOS));
    }

    /** A share for one cache. With {@code maxEntries} 0, only the budget limits it. */
    public Region region(long maxEntries) {
        return new Region(this, maxEntries);
    }

    /** False where no copy could ever be served. */
    public boolean isUsable() {
        return largestCopy > 0 && !maxStaleness.isZero() && router.abilities().tracks();
    }

    public Duration maxStaleness() {
        return maxStaleness;
    }

    /** The estimated heap that all copies take. */
    public long bytes() {
        return bytes.sum();
    }

    /** How many copies of any cache the budget has pushed out. */
    public long evictions() {
        return evictions.sum();
    }

    long freeBytes() {
        return budgetBytes - bytes();
    }

    public Watches watches() {
        return watches;
    }

    /** Whether a fill of this key is in flight, so that it is about to be held. */
    public boolean isFilling(RedisKey key) {
        return marks.containsKey(key);
    }

    /** Marks a key as in flight, until the fill is closed. Must come before the read is sent. */
    public Fill beginFill(RedisKey key) {
        return new Fill(this, key, marks.compute(key, (_, known) -> {
            Mark mark = known != null ? known : new Mark();
            mark.fills++;
            return mark;
        }));
    }

    /**
     * Must follow every write by this manager, whatever came of it, before the caller returns.
     *
     * @param readBack the fill that travelled behind this write, if any
     */
    @SuppressWarnings("NonAtomicVolatileUpdate") // compute locks the key
    public void written(RedisKey key, @Nullable Fill readBack) {
        // A read-back's reply follows the write's push, which has dealt with all that came over the same connection.
        Lease ordered = readBack == null ? null : readBack.answeredOver();
        marks.computeIfPresent(key, (_, mark) -> {
            if (ordered == null || (mark.writtenOver != null && mark.writtenOver != ordered)) {
                mark.unorderedWrites++;
            }
            mark.writtenOver = ordered;
            mark.writes++;
            return mark;
        });
        remove(key, ordered);
    }

    /** Voids every fill in flight, as a write to each key would. */
    public void voidFills() {
        marks.keySet().forEach(key -> written(key, null));
    }

    /** When this returns, no value that was replaced before the call is served. */
    public void fence() {
        fences.pass();
    }

    private void askAllPrimaries() {
        List<Link> established = links.stream().filter(Link::isEstablished).toList();
        List<Heartbeat> heartbeats = established.stream().map(Link::heartbeat).toList();
        router.execute(heartbeats);
        for (int i = 0; i < established.size(); i++) {
            if (!heartbeats.get(i).succeeded()) {
                established.get(i).abandon();
            }
        }
    }

    /**
     * A fence for those who ask each copy whether it {@linkplain Copy#wasCurrentAt was current}: far cheaper than
     * {@link #fence}, and it drops nothing if it fails.
     *
     * @param key a small string, whose primary is asked
     * @param everywhere whether to ask, in the same round trip, all other primaries not heard since {@code time}
     */
    public void catchUp(RedisKey key, long time, boolean everywhere) {
        List<Barrier> barriers = new ArrayList<>();
        barriers.add(new Barrier(key));
        for (Link link : everywhere ? links : Set.<Link>of()) {
            RedisKey witness = link.witness;
            if (witness != null
                    && !link.lease.hasCaughtUp(time)
                    && router.owner(witness.slot()) != router.owner(key.slot())) {
                barriers.add(new Barrier(witness));
            }
        }
        router.execute(barriers);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // compute locks the key
    void pushed(RedisKey key) {
        marks.computeIfPresent(key, (_, mark) -> {
            mark.pushes++;
            return mark;
        });
        remove(key, null);
        watches.wake(key);
    }

    // Not computeIfPresent: Caffeine's looks without the lock first, and would miss an install that is under way.
    private void remove(RedisKey key, @Nullable Lease spared) {
        kept.compute(key, (_, copy) -> {
            if (copy == null || copy.lease == spared) {
                return copy;
            }
            copy.region.unmirror(copy);
            copy.region.invalidations.increment();
            return null;
        });
    }

    boolean install(Fill fill, Copy copy) {
        return copy.weight <= largestCopy
                && copy
                        == kept.compute(copy.redisKey, (_, old) -> {
                            if (!fill.isValid()) {
                                return old;
                            }
                            copy.region.mirror(copy);
                            if (old != null) {
                                old.region.unmirror(old);
                            }
                            return copy;
                        });
    }

    void drop(Copy copy) {
        // The mirror goes first: an invalidation that finds nothing in Caffeine must find nothing served.
        copy.region.unmirror(copy);
        kept.remove(copy.redisKey, copy);
    }

    void used(Copy copy) {
        var _ = kept.get(copy.redisKey);
    }

    void unmark(RedisKey key) {
        marks.computeIfPresent(key, (_, mark) -> --mark.fills == 0 ? null : mark);
    }

    void unlink(Link link) {
        links.remove(link);
    }

    private Link link(Connection connection, @Nullable Bulletin bulletin) {
        Link link = new Link(this, router, connection, bulletin, maxStaleness);
        links.add(link);
        link.start();
        return link;
    }

    private void evicted(@Nullable RedisKey key, @Nullable Copy copy, RemovalCause cause) {
        if (copy != null) {
            copy.region.unmirror(copy);
            copy.region.countEviction();
            evictions.increment();
        }
    }

    private static void removed(@Nullable RedisKey key, @Nullable Copy copy, RemovalCause cause) {
        if (copy != null) {
            copy.region.removed(copy);
        }
    }
}
