package io.redjay.internal.redis;

import io.redjay.internal.settings.ConnectionSettings;
import io.redjay.internal.settings.ServerAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * The servers that we know: keeps the topology current, and lets go of servers that have left it. Only the timer thread
 * replaces the topology.
 */
final class Directory {
    private static final Duration CHECK_PERIOD = Duration.ofMillis(50);
    private static final long REFRESH_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    /** A server that has refused an attempt may be back before the silent ones have timed out. */
    private static final long OVERTAKE_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(300);
    /** A single server sends no redirect that would show it has been replaced. */
    private static final long SINGLE_SERVER_REFRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long CLUSTER_REFRESH_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** A redirect may name a server before the topology does. */
    private static final long RETIRE_AFTER_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Router router;
    private final @Nullable Sentinels sentinels;
    private final NameWatch nameWatch;
    private final ConcurrentMap<HostAndPort, Node> nodes = new ConcurrentHashMap<>();
    private final CountDownLatch firstAttempt = new CountDownLatch(1);
    private final List<Future<?>> rounds = new CopyOnWriteArrayList<>();

    private volatile @Nullable Topology topology;
    private volatile CacheException whyUnknown = new UnavailableException("Redis has not answered yet", null);
    private volatile @Nullable CacheException firstRefusal;
    private volatile boolean outdated = true;
    private final AtomicLong outageNanos = new AtomicLong();
    private volatile long healthProbedAt = System.nanoTime() - SINGLE_SERVER_REFRESH_NANOS;
    private volatile @Nullable CacheException closed;

    // The timer thread's own.
    private long checkedAt = System.nanoTime();
    private long refreshStartedAt = checkedAt - REFRESH_GAP_NANOS;
    private long topologyAskedAt = refreshStartedAt;
    private Future<?> refreshing = CompletableFuture.completedFuture(null);

    Directory(Router router, ConnectionSettings settings) {
        this.router = router;
        this.nameWatch = new NameWatch(router);
        String primaryName = settings.address().primaryName();
        this.sentinels = primaryName == null ? null : new Sentinels(router, this, settings, primaryName);
    }

    /** Waits for the first look at the servers, and throws if they refused us. Their absence is no error. */
    void start() {
        repeat(CHECK_PERIOD, this::check);
        if (sentinels != null) {
            repeat(sentinels.period(), sentinels::poll);
        }
        try {
            var _ = firstAttempt.await(router.timeout().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        CacheException cause = topology == null ? whyUnknown : firstRefusal;
        if (cause != null && !(cause instanceof UnavailableException)) {
            throw new CacheException(cause.getMessage(), cause.getCause());
        }
    }

    private void repeat(Duration period, Runnable round) {
        router.threads().after(Duration.ZERO, round);
        rounds.add(router.threads().every(period, round));
    }

    boolean hasTopology() {
        return topology != null;
    }

    Topology topology() {
        Topology known = topology;
        if (known == null) {
            throw whyUnknown;
        }
        return known;
    }

    String describe() {
        Topology known = topology;
        ServerInfo server = known == null ? null : known.server();
        if (known == null || server == null) {
            return "a Redis that has not answered yet";
        }
        return (server.cluster() ? "a cluster of " : "") + server.server() + " " + server.version() + " at "
                + known.primaries() + (sentinels == null ? "" : ", as the Sentinels name it");
    }

    Map<String, Boolean> health() {
        Topology known = topology;
        Map<String, Boolean> answers = new TreeMap<>();
        long now = System.nanoTime();
        // Nothing else may be speaking to a primary of a cluster, so whoever keeps asking keeps the answer true.
        boolean probe = now - healthProbedAt >= SINGLE_SERVER_REFRESH_NANOS;
        if (probe) {
            healthProbedAt = now;
        }
        for (Node primary : known == null ? List.<Node>of() : known.primaries()) {
            answers.put(primary.toString(), !primary.isDown());
            if (probe) {
                router.submit(new RoleCheck(primary, hello -> {}));
            }
        }
        return answers;
    }

    boolean isAvailable() {
        Topology known = topology;
        return closed == null
                && known != null
                && known.isComplete()
                && known.primaries().stream().noneMatch(Node::isDown);
    }

    Duration outageTime() {
        return Duration.ofNanos(outageNanos.get());
    }

    boolean isSingleServer() {
        Topology known = topology;
        return known != null && !known.isCluster();
    }

    /** The latest time, up to {@code time}, at which nobody is known to have overruled a primary's word on itself. */
    long vouchedUntil(long time) {
        long heard = sentinels == null ? time : sentinels.heardUntil();
        return heard - time < 0 ? heard : time;
    }

    Node node(HostAndPort address) {
        Node node = nodes.computeIfAbsent(address, at -> Node.server(at, router, topology == null));
        node.wanted();
        CacheException cause = closed;
        if (cause != null) {
            node.close(cause);
        }
        return node;
    }

    boolean isDown(HostAndPort address) {
        Node node = nodes.get(address);
        return node != null && node.isDown();
    }

    void outdated() {
        outdated = true;
    }

    private void check() {
        long now = System.nanoTime();
        // After a pause of this JVM, the readers first get a chance at the replies that came meanwhile.
        boolean paused = now - checkedAt > PAUSE_NANOS;
        if (firstAttempt.getCount() == 0 && !isAvailable()) {
            outageNanos.addAndGet(now - checkedAt);
        }
        checkedAt = now;
        router.login().check(now);
        if (sentinels != null && !paused) {
            sentinels.check(now);
        }
        Topology known = topology;
        for (Node node : nodes.values()) {
            boolean primary = known != null && known.isPrimary(node);
            node.needed(primary || known == null, now);
            if (!paused) {
                node.check(now);
            }
            if (known != null && primary) {
                node.wanted();
                if (known.isCluster() && node.isInDoubt(now)) {
                    outdated();
                }
            } else if (known != null && now - node.lastWanted() > RETIRE_AFTER_NANOS && node.retireIfIdle()) {
                nodes.remove(node.address(), node);
                outdated();
            }
        }
        if (now - refreshStartedAt >= refreshGap(known)) {
            outdated = false;
            refreshStartedAt = now;
            refreshInBackground(known);
        }
    }

    private long refreshGap(@Nullable Topology known) {
        if (!refreshing.isDone() && (known == null || known.isCluster())) {
            return OVERTAKE_AFTER_NANOS;
        }
        if (outdated || known == null) {
            return refreshing.isDone() ? REFRESH_GAP_NANOS : SINGLE_SERVER_REFRESH_NANOS;
        }
        return known.isCluster() ? CLUSTER_REFRESH_NANOS : SINGLE_SERVER_REFRESH_NANOS;
    }

    private void refreshInBackground(@Nullable Topology known) {
        if (known != null && !known.isCluster()) {
            nameWatch.check(known.primaries().get(0));
        }
        if (sentinels == null) {
            refreshing = discover();
        } else if (known != null) {
            refreshing = greet(known.primaries().get(0));
        }
    }

    /** Asks the servers now, and waits for at most the time-out. Not for the timer thread. */
    Topology refresh() {
        CacheException cause = closed;
        if (cause != null) {
            throw new UnavailableException(String.valueOf(cause.getMessage()), null);
        }
        CompletableFuture<CompletableFuture<Topology>> started = new CompletableFuture<>();
        router.threads().after(Duration.ZERO, () -> started.complete(discover()));
        return await(started.thenCompose(attempt -> attempt));
    }

    // As in every step, an interrupt is kept for the caller and does not end the wait.
    private Topology await(Future<Topology> attempt) {
        long deadline = System.nanoTime() + router.timeout().toNanos();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return attempt.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (TimeoutException e) {
            throw router.timedOut(null);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CacheException failure ? failure : new CacheException(e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private CompletableFuture<Topology> discover() {
        long askedAt = System.nanoTime();
        CompletableFuture<Topology> result = new CompletableFuture<>();
        CompletableFuture<Topology> adopted = result.whenComplete((found, failure) -> {
            if (failure instanceof CacheException cause) {
                notFound(cause);
            } else if (askedAt - topologyAskedAt > 0) {
                topologyAskedAt = askedAt;
                topology = found;
                firstAttempt.countDown();
                if (!found.isComplete()) {
                    outdated();
                }
            }
        });
        new Discovery(router, this, candidates(askedAt), result).start();
        return adopted;
    }

    private Set<HostAndPort> candidates(long now) {
        Set<HostAndPort> candidates = new LinkedHashSet<>();
        Topology known = topology;
        if (known != null) {
            // Shuffled, so that neither a fleet's questions nor one server's wrong view stay in one place.
            List<Node> primaries = known.primaries();
            Collections.shuffle(primaries);
            primaries.stream().filter(node -> !node.isInDoubt(now)).forEach(node -> candidates.add(node.address()));
            candidates.addAll(known.replicas());
            primaries.forEach(node -> candidates.add(node.address()));
        }
        for (ServerAddress.Endpoint seed : router.settings().seeds()) {
            candidates.add(new HostAndPort(seed.host(), seed.port()));
        }
        return candidates;
    }

    /** One server has refused us, while others may still answer. */
    void refused(CacheException cause) {
        whyUnknown = cause;
    }

    void notFound(CacheException cause) {
        whyUnknown = cause;
        outdated();
        firstAttempt.countDown();
    }

    /** Takes the Sentinels' word for it. Each new connection verifies the server's role. */
    void follow(HostAndPort address) {
        Topology before = topology;
        Node primary = node(address);
        primary.reinstate();
        topology = Topology.single(null, primary);
        if (before != null) {
            before.primaries().forEach(Node::depose);
        }
        refreshing = greet(primary);
    }

    private Future<?> greet(Node primary) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        router.submit(new RoleCheck(
                primary,
                hello -> router.threads().after(Duration.ZERO, () -> {
                    try {
                        ServerInfo server = ServerInfo.parse(hello.reply());
                        if (topology().isPrimary(primary) && topology().server() == null) {
                            topology = Topology.single(server, primary);
                        }
                    } catch (CacheException e) {
                        firstRefusal = e;
                    }
                    done.complete(true);
                    firstAttempt.countDown();
                })));
        return done;
    }

    void close(CacheException cause) {
        closed = cause;
        rounds.forEach(round -> round.cancel(false));
        if (sentinels != null) {
            sentinels.close(cause);
        }
        new ArrayList<>(nodes.values()).forEach(node -> node.close(cause));
    }
}
