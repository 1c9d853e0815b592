package io.redjay.internal.redis;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Asks a server which slots it answers for. The reply follows every earlier invalidation on its connection.
 *
 * <p>{@code PING} would not do: a demoted primary answers it, and a key that is created in a migrating slot is created
 * on the target, so the owner sends no invalidation for it.
 */
public abstract class Heartbeat extends Request {
    private final long createdAt = System.nanoTime();
    private final boolean cluster;
    private BitSet slots = new BitSet();

    @SuppressWarnings("this-escape") // carry is final, and only sets a field
    protected Heartbeat(Connection connection, boolean cluster) {
        super(connection, Lane.TRACKED, cluster ? NodeLine.CLUSTER_NODES : ServerInfo.HELLO);
        this.cluster = cluster;
        if (cluster) {
            carry(ClusterInfo.COMMAND);
        }
    }

    /** Every change from before {@code time} in {@code slots} has been pushed. Called in order with the pushes. */
    protected abstract void proven(long time, BitSet slots);

    /** The server answered with an error, which proves nothing. */
    protected abstract void refused(ErrorReply error);

    @Override
    protected final void onReply(int index, @Nullable Object reply, Connection connection) {
        if (reply instanceof ErrorReply error) {
            slots = new BitSet();
            refused(error);
        } else if (!cluster) {
            Node node = connection.node();
            boolean primary = ServerInfo.parse(reply).primary();
            slots.set(0, Slots.COUNT, primary);
            proven(node.router().vouchedUntil(createdAt), slots);
            if (!primary) {
                node.demoted(connection);
            }
        } else if (index == 0) {
            slots = NodeLine.own(text(reply)).map(NodeLine::settledSlots).orElseGet(BitSet::new);
        } else {
            // A primary that is cut off from the others may already have been replaced.
            proven(createdAt, ClusterInfo.isHealthy(reply) ? slots : new BitSet());
        }
    }
}
