package io.redjay.internal.redis;

import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks a server which slots it answers for. The reply follows every earlier invalidation on its connection.
 *
 * <p>{@code PING} would not do: a demoted primary answers it, and a key that is created in a migrating slot is created
 * on the target, so the owner sends no invalidation for it.
 */
public abstract class Heartbeat extends Request {
    private final long createdAt = System.nanoTime();
    private final @Nullable Bulletin bulletin;
    private BitSet slots = new BitSet();

    /** @param bulletin that of the connection's cluster node, or null for a single server */
    @SuppressWarnings("this-escape") // carry is final, and only sets a field
    protected Heartbeat(Connection connection, @Nullable Bulletin bulletin) {
        super(connection, Lane.TRACKED, bulletin != null ? NodeLine.CLUSTER_NODES : ServerInfo.HELLO);
        this.bulletin = bulletin;
        if (bulletin != null) {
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
        } else if (bulletin == null) {
            Node node = connection.node();
            boolean primary = ServerInfo.parse(reply).primary();
            slots.set(0, Slots.COUNT, primary);
            proven(node.router().vouchedUntil(createdAt), slots);
            if (!primary) {
                node.demoted(connection);
            }
        } else if (index == 0) {
            String nodes = text(reply);
            Optional<NodeLine> own = NodeLine.own(nodes);
            slots = own.map(NodeLine::settledSlots).orElseGet(BitSet::new);
            own.ifPresent(line -> bulletin.described(line, nodes.length()));
        } else {
            // A primary that is cut off from the others may already have been replaced.
            proven(createdAt, ClusterInfo.isHealthy(reply) ? slots : new BitSet());
        }
    }
}
