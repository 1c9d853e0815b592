package io.redjay.internal.near;

import io.redjay.internal.redis.Bulletin;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.ErrorReply;
import io.redjay.internal.redis.Heartbeat;
import io.redjay.internal.redis.PushListener;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The near cache's end of one tracked connection: passes its invalidations on, and keeps its lease alive. */
final class Link implements PushListener {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);

    final Lease lease = new Lease();

    /** A key that this server has owned, by which a {@link Barrier} can reach it. */
    volatile @Nullable RedisKey witness;

    private final NearCache near;
    private final Router router;
    private final Connection connection;
    private final @Nullable Bulletin bulletin;
    private final Duration maxStaleness;
    private volatile Request lastBeat;
    private volatile boolean warned;

    Link(NearCache near, Router router, Connection connection, @Nullable Bulletin bulletin, Duration maxStaleness) {
        this.near = near;
        this.router = router;
        this.connection = connection;
        this.bulletin = bulletin;
        this.maxStaleness = maxStaleness;
        this.lastBeat = heartbeat();
    }

    void start() {
        router.submit(lastBeat);
    }

    void beat() {
        if (lastBeat.isDone() && router.abilities().tracks()) {
            lastBeat = bulletin == null ? heartbeat() : bulletin.readOr(heartbeat(), connection);
            router.submit(lastBeat);
        }
    }

    /** Whether any command has been written, and so whether there can be copies. */
    boolean isEstablished() {
        return connection.server() != null;
    }

    Heartbeat heartbeat() {
        return new Heartbeat(connection, bulletin) {
            @Override
            protected void proven(long time, BitSet slots) {
                if (connection.isTracking() && lease.renew(time + maxStaleness.toNanos(), slots)) {
                    router.topologyChanged();
                }
            }

            @Override
            protected void refused(ErrorReply error) {
                lease.dropAll();
                if (!warned) {
                    warned = true;
                    LOG.warn(
                            "Redis at {} refused a heartbeat; the near cache needs one to serve its entries: {}",
                            connection,
                            error.message());
                }
            }
        };
    }

    /** Gives up on a server that has not answered a fence. */
    void abandon() {
        lease.revoke();
        connection.close(new UnavailableException("Redis at " + connection + " did not answer a fence", null));
    }

    @Override
    public void invalidated(byte[] key) {
        near.pushed(new RedisKey(key));
    }

    @Override
    public void flushed() {
        lease.dropAll();
        near.watches().wakeAll();
    }

    @Override
    public void closed() {
        lease.revoke();
        near.unlink(this);
        near.watches().wakeAll();
    }
}
