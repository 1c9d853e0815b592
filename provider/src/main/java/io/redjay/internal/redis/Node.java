package io.redjay.internal.redis;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.HostAndPort;

/** One server: its connections, and whether it answers. While it is down, requests for it fail at once. */
@SuppressWarnings("EnumOrdinal") // an EnumMap cannot be read without a lock
public final class Node extends Route {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final long FIRST_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long LAST_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final HostAndPort address;
    private final Router router;
    private final AtomicReferenceArray<@Nullable Connection> connections =
            new AtomicReferenceArray<>(Lane.values().length);

    private volatile @Nullable CacheException outage;
    private volatile long lastWanted = System.nanoTime();
    private boolean retired;
    private long probeDelay;
    private long nextProbe;

    Node(HostAndPort address, Router router) {
        this.address = address;
        this.router = router;
    }

    HostAndPort address() {
        return address;
    }

    boolean isDown() {
        return outage != null;
    }

    @Override
    Connection connection(Lane lane) {
        CacheException cause = outage;
        if (cause != null) {
            throw cause;
        }
        Connection connection = connections.get(lane.ordinal());
        return connection != null && !connection.isClosed() ? connection : open(lane);
    }

    private synchronized Connection open(Lane lane) {
        Connection connection = connections.get(lane.ordinal());
        if (connection == null || connection.isClosed()) {
            if (retired) {
                throw new UnavailableException("The connection to Redis at " + address + " has been closed", null);
            }
            connection = new Connection(this, lane, router);
            connection.start(router.listenerFor(connection, lane));
            connections.set(lane.ordinal(), connection);
        }
        return connection;
    }

    void up(Handshake handshake) {
        router.noteTrackingRefusal(handshake.trackingRefusal());
        boolean wasDown;
        synchronized (this) {
            wasDown = outage != null;
            outage = null;
        }
        if (wasDown) {
            LOG.info("Redis at {} answers again", address);
        }
    }

    void down(CacheException cause) {
        boolean wasUp;
        synchronized (this) {
            wasUp = outage == null;
            outage = cause;
            probeDelay = wasUp ? FIRST_PROBE_NANOS : Math.min(LAST_PROBE_NANOS, probeDelay * 2);
            nextProbe = System.nanoTime() + ThreadLocalRandom.current().nextLong(probeDelay / 2, probeDelay);
        }
        if (wasUp) {
            LOG.warn("Redis at {} is unavailable: {}", address, cause.getMessage());
        }
    }

    /** Ends stalled I/O, and tries a server that is down again. */
    void check(long now) {
        for (int lane = 0; lane < connections.length(); lane++) {
            Connection connection = connections.get(lane);
            if (connection != null) {
                connection.closeIfStalled(now);
            }
        }
        if (isProbeDue(now)) {
            probe();
        }
    }

    private synchronized boolean isProbeDue(long now) {
        return outage != null && !retired && now - nextProbe >= 0;
    }

    // Only a new handshake ends an outage, so a connection that sat idle through it has to make way.
    private void probe() {
        Connection plain = connections.get(Lane.PLAIN.ordinal());
        if (plain == null || plain.isClosed() || (plain.server() != null && plain.closeIfIdle())) {
            open(Lane.PLAIN);
        }
    }

    void wanted() {
        lastWanted = System.nanoTime();
    }

    long lastWanted() {
        return lastWanted;
    }

    /** Closes what is idle, and returns whether that was everything. A live subscription keeps the node. */
    synchronized boolean retireIfIdle() {
        boolean idle = true;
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
        for (int lane = 0; lane < connections.length(); lane++) {
            Connection connection = connections.get(lane);
            if (connection != null) {
                connection.close(cause);
            }
        }
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
