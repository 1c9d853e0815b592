package io.redjay.internal.redis;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** One server or Sentinel: its connections, and whether it answers. While it is down, requests for it fail at once. */
@SuppressWarnings("EnumOrdinal") // an EnumMap cannot be read without a lock
public final class Node extends Route {
    /** Silence this long is no outage yet, but a reason to ask who the primary is. */
    private static final long SLOW_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    /** How long a server that has been replaced gets to answer what it was sent. */
    private static final long DRAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private record Draining(Connection connection, long until, CacheException cause) {}

    private final HostAndPort address;
    private final Router router;
    private final Login login;
    private final boolean sentinel;
    private final Outage outage;
    private final AtomicReferenceArray<@Nullable Connection> connections =
            new AtomicReferenceArray<>(Lane.values().length);
    private final List<Draining> draining = new ArrayList<>();

    private volatile long lastWanted = System.nanoTime();
    private volatile long replacedUntil = System.nanoTime();
    private volatile @Nullable CacheException deposed;
    private volatile int generation;
    private boolean retired;

    private Node(HostAndPort address, Router router, Login login, boolean sentinel, boolean needed) {
        this.address = address;
        this.router = router;
        this.login = login;
        this.sentinel = sentinel;
        this.outage = new Outage(kind() + " at " + address, needed);
    }

    static Node server(HostAndPort address, Router router, boolean needed) {
        return new Node(address, router, router.login(), false, needed);
    }

    static Node sentinel(HostAndPort address, Router router, Login login) {
        return new Node(address, router, login, true, true);
    }

    HostAndPort address() {
        return address;
    }

    Router router() {
        return router;
    }

    Login login() {
        return login;
    }

    boolean isSentinel() {
        return sentinel;
    }

    String kind() {
        return sentinel ? "Sentinel" : "Redis";
    }

    /** Whether a new connection must find a primary, unless it finds a cluster. */
    boolean needsPrimary() {
        return !sentinel && deposed == null;
    }

    /** Changes whenever the address may have come to mean another server. */
    int generation() {
        return generation;
    }

    boolean isDown() {
        return outage.cause() != null;
    }

    /** Whether it is down, or slow enough that it may have been replaced. */
    boolean isInDoubt(long now) {
        return isDown() || isSlow(now);
    }

    private boolean isSlow(long now) {
        for (Lane lane : Lane.values()) {
            Connection connection = connections.get(lane.ordinal());
            if (lane != Lane.BULK && connection != null && connection.unansweredNanos(now) > SLOW_NANOS) {
                return true;
            }
        }
        return false;
    }

    @Override
    Connection connection(Lane lane) {
        CacheException cause = outage.cause();
        if (cause != null) {
            throw cause;
        }
        Connection connection = connections.get(lane.ordinal());
        return connection != null && !connection.isClosed() ? connection : open(lane);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // the monitor is held
    private synchronized Connection open(Lane lane) {
        Connection connection = connections.get(lane.ordinal());
        if (connection == null || connection.isClosed()) {
            if (retired) {
                throw new UnavailableException("The connection to Redis at " + address + " has been closed", null);
            }
            // A scan may end where it began, since its cursor means nothing elsewhere.
            CacheException replaced = deposed;
            if (replaced != null && lane != Lane.BULK) {
                throw replaced;
            }
            if (connection != null && lane == Lane.BULK) {
                // A proxy, or a restart, can put another server behind the address unannounced.
                generation++;
            }
            connection = new Connection(this, lane, router);
            connection.start(router.listenerFor(connection, lane));
            connections.set(lane.ordinal(), connection);
        }
        return connection;
    }

    void up(Handshake handshake) {
        router.abilities().learn(handshake);
        outage.ended();
    }

    void down(CacheException cause) {
        outage.failed(cause);
    }

    /** Says whether the caches depend on this server now. */
    void needed(boolean needed, long now) {
        if (outage.matters(needed)) {
            replacedUntil = now + 4 * DRAIN_NANOS;
        }
    }

    /** The server behind {@code witness} has become a replica. New connections may find the new primary. */
    synchronized void demoted(Connection witness) {
        if (deposed == null && current().contains(witness)) {
            drain(new UnavailableException("Redis at " + address + " has become a replica", null));
        }
    }

    /** Lets go of the server if it is not at one of the addresses that its name has now. */
    synchronized void resolvedTo(List<InetAddress> addresses) {
        for (Connection connection : current()) {
            InetAddress peer = connection.peer();
            if (peer != null && !connection.isClosed() && !addresses.contains(peer)) {
                drain(new UnavailableException("The host name of Redis at " + address + " points elsewhere", null));
                return;
            }
        }
    }

    /** The Sentinels name another primary, whatever this server says of itself. */
    synchronized void depose() {
        CacheException cause = new UnavailableException("The Sentinels have replaced Redis at " + address, null);
        deposed = cause;
        drain(cause);
    }

    synchronized void reinstate() {
        if (deposed != null) {
            deposed = null;
            // Nobody has probed it since, and the Sentinels promote only a server that answers.
            outage.ended();
            drain(new UnavailableException("Redis at " + address + " has become the primary again", null));
        }
    }

    /** Takes the connections out of use. Closing them at once would leave the outcome of writes unknown. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // callers hold the monitor
    private void drain(CacheException cause) {
        generation++;
        for (Lane lane : Lane.values()) {
            Connection connection = connections.getAndSet(lane.ordinal(), null);
            if (connection == null) {
                continue;
            }
            if (lane == Lane.EVENTS || connection.server() == null) {
                connection.close(cause);
            } else {
                connection.dismissListener();
                draining.add(new Draining(connection, System.nanoTime() + DRAIN_NANOS, cause));
            }
        }
    }

    /** Ends stalled I/O, renews credentials, and tries a server that is down again. For the timer thread. */
    void check(long now) {
        List<Connection> current = current();
        if (now - replacedUntil < 0 && !outage.matters() && isSlow(now)) {
            // What waits for a silent server that has been replaced can still reach its successor in time.
            CacheException cause = new UnavailableException("Redis at " + address + " is no longer a primary", null);
            current.forEach(connection -> connection.close(cause));
        }
        current.forEach(connection -> connection.check(now));
        endDraining(now);
        Connection bulk = connections.get(Lane.BULK.ordinal());
        if (bulk != null && bulk.unansweredNanos(now) > SLOW_NANOS && !isInDoubt(now)) {
            // Tells a silent server from a long transfer, for a client that sends nothing else.
            router.submit(new RoleCheck(this, hello -> {}));
        }
        // Without a connection, an idle application would learn of a failover only from a call that fails.
        boolean lostTouch = !isDown()
                && outage.matters()
                && !current.isEmpty()
                && current.stream().allMatch(Connection::isClosed);
        if (lostTouch || outage.isProbeDue(now)) {
            probe(now);
        }
    }

    private synchronized void endDraining(long now) {
        for (Draining old : draining) {
            if (!old.connection().closeIfIdle() && now - old.until() >= 0) {
                old.connection().close(old.cause());
            }
        }
        draining.removeIf(old -> old.connection().isClosed());
    }

    // Only a new handshake ends an outage, so a connection that sat idle through it has to make way.
    private synchronized void probe(long now) {
        Connection plain = connections.get(Lane.PLAIN.ordinal());
        if (!retired
                && deposed == null
                && (plain == null || plain.isClosed() || (isDown() && plain.server() != null && plain.closeIfIdle()))) {
            outage.probing(now);
            open(Lane.PLAIN);
        }
    }

    private List<Connection> current() {
        List<Connection> current = new ArrayList<>();
        for (int lane = 0; lane < connections.length(); lane++) {
            Connection connection = connections.get(lane);
            if (connection != null) {
                current.add(connection);
            }
        }
        return current;
    }

    void wanted() {
        lastWanted = System.nanoTime();
    }

    long lastWanted() {
        return lastWanted;
    }

    /** Closes what is idle, and returns whether that was everything. A live subscription keeps the node. */
    synchronized boolean retireIfIdle() {
        boolean idle = draining.isEmpty();
        for (Lane lane : Lane.values()) {
            Connection connection = connections.get(lane.ordinal());
            if (connection != null) {
                idle &= lane == Lane.EVENTS ? connection.isClosed() : connection.closeIfIdle();
            }
        }
        retired = idle;
        return idle;
    }

    synchronized void close(CacheException cause) {
        retired = true;
        current().forEach(connection -> connection.close(cause));
        draining.forEach(old -> old.connection().close(cause));
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
