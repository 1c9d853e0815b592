package io.redjay.internal.redis;

import io.redjay.internal.settings.ServerAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** The servers that we know: discovers the topology, keeps it current, and lets go of servers that have left it. */
final class Directory {
    private static final Command CLUSTER_SLOTS = Command.of("CLUSTER", "SLOTS");
    private static final long REFRESH_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    /** A redirect may name a server before the topology does. */
    private static final long RETIRE_AFTER_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Router router;
    private final ConcurrentMap<HostAndPort, Node> nodes = new ConcurrentHashMap<>();
    private final AtomicBoolean refreshing = new AtomicBoolean();
    private final CountDownLatch firstAttempt = new CountDownLatch(1);

    private volatile @Nullable Topology topology;
    private volatile CacheException whyUnknown = new UnavailableException("Redis has not answered yet", null);
    private volatile boolean outdated = true;
    private volatile long checkedAt = System.nanoTime();
    private volatile long refreshedAt = System.nanoTime() - REFRESH_GAP_NANOS;
    private volatile @Nullable CacheException closed;

    Directory(Router router) {
        this.router = router;
    }

    /** Waits for the first look at the servers, and throws if they refused us. Their absence is no error. */
    void awaitFirstAttempt(Duration timeout) {
        check();
        try {
            boolean ended = firstAttempt.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
            if (ended && topology == null && !(whyUnknown instanceof UnavailableException)) {
                throw new CacheException(whyUnknown.getMessage(), whyUnknown.getCause());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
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
        if (known == null) {
            return "a Redis that has not answered yet";
        }
        ServerInfo server = known.server();
        return (server.cluster() ? "a cluster of " : "") + server.server() + " " + server.version() + " at "
                + known.primaries();
    }

    boolean isSingleServer() {
        Topology known = topology;
        return known != null && !known.server().cluster();
    }

    Node node(HostAndPort address) {
        Node node = nodes.computeIfAbsent(address, at -> new Node(at, router));
        node.wanted();
        CacheException cause = closed;
        if (cause != null) {
            node.close(cause);
        }
        return node;
    }

    void outdated() {
        outdated = true;
    }

    /** The periodic round. Never blocks. */
    void check() {
        long now = System.nanoTime();
        // After a pause of this JVM, the readers first get a chance at the replies that came meanwhile.
        boolean paused = now - checkedAt > PAUSE_NANOS;
        checkedAt = now;
        Topology known = topology;
        for (Node node : nodes.values()) {
            if (!paused) {
                node.check(now);
            }
            if (known != null && known.isPrimary(node)) {
                node.wanted();
                if (node.isDown() && known.server().cluster()) {
                    outdated();
                }
            } else if (now - node.lastWanted() > RETIRE_AFTER_NANOS && node.retireIfIdle()) {
                nodes.remove(node.address(), node);
                outdated();
            }
        }
        if (outdated && now - refreshedAt >= REFRESH_GAP_NANOS && refreshing.compareAndSet(false, true)) {
            router.threads().execute(this::refreshInBackground);
        }
    }

    private void refreshInBackground() {
        outdated = false;
        try {
            refresh();
        } catch (CacheException e) {
            whyUnknown = e;
            outdated();
        } finally {
            refreshedAt = System.nanoTime();
            refreshing.set(false);
            firstAttempt.countDown();
        }
    }

    /** Asks one server after another until one describes the topology. */
    Topology refresh() {
        CacheException failure = whyUnknown;
        boolean refused = false;
        for (HostAndPort candidate : candidates()) {
            try {
                Topology found = ask(node(candidate));
                topology = found;
                if (!found.isComplete()) {
                    outdated();
                }
                return found;
            } catch (CacheException e) {
                // A refusal tells the user more than another server's silence.
                if (!refused) {
                    failure = e;
                    refused = !(e instanceof UnavailableException);
                }
            }
        }
        throw failure;
    }

    private Set<HostAndPort> candidates() {
        Set<HostAndPort> candidates = new LinkedHashSet<>();
        Topology known = topology;
        if (known != null) {
            // Shuffled, so that neither a fleet's questions nor one server's wrong view stay in one place.
            List<Node> primaries = known.primaries();
            Collections.shuffle(primaries);
            primaries.forEach(primary -> candidates.add(primary.address()));
            candidates.addAll(known.replicas());
        }
        for (ServerAddress.Endpoint seed : router.settings().seeds()) {
            candidates.add(new HostAndPort(seed.host(), seed.port()));
        }
        return candidates;
    }

    private Topology ask(Node node) {
        ServerInfo server = ServerInfo.parse(call(node, ServerInfo.HELLO).reply());
        if (server.cluster()) {
            Topology found = Topology.cluster(server, call(node, CLUSTER_SLOTS).list(), node, this::node);
            if (found.primaries().isEmpty()) {
                throw new UnavailableException("The cluster node at " + node + " knows of no slots yet", null);
            }
            return found;
        }
        if (Set.copyOf(router.settings().seeds()).size() > 1) {
            throw new CacheException("redjay.uri names several servers, but " + node
                    + " is not part of a cluster. Name one server, or only nodes of one cluster.");
        }
        return Topology.single(server, node);
    }

    private Request call(Node node, Command command) {
        Request request = new Request(node, Lane.PLAIN, command);
        router.execute(List.of(request));
        return request;
    }

    void close(CacheException cause) {
        closed = cause;
        new ArrayList<>(nodes.values()).forEach(node -> node.close(cause));
    }
}
