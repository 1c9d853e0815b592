package io.redjay.internal.near;

import io.redjay.internal.redis.Connection;
import io.redjay.internal.store.Observation;
import io.redjay.internal.store.RedisKey;
import org.jspecify.annotations.Nullable;

/**
 * A read that may become a near copy. Two things void it:
 *
 * <ul>
 *   <li>a push that arrives after its reply. One from before is about an older value, since replies and pushes share
 *       the server's order. That is what lets a write and its read-back travel together;
 *   <li>a write by this manager over another connection that ends after the fill began, because its push may arrive
 *       after the writer has read again.
 * </ul>
 */
public final class Fill extends Observation implements AutoCloseable {
    final RedisKey key;

    private final NearCache near;
    private final Mark mark;
    private final int writes;
    private final int unorderedWrites;
    private int pushes;

    private @Nullable Lease lease;

    int generation = Lease.REFUSED;
    int slot;
    boolean unasked;

    Fill(NearCache near, RedisKey key, Mark mark) {
        this.near = near;
        this.key = key;
        this.mark = mark;
        this.writes = mark.writes;
        this.unorderedWrites = mark.unorderedWrites;
    }

    @Override
    protected boolean tracks() {
        return true;
    }

    @Override
    protected void onRead(Connection connection, int slot) {
        if (connection.listener() instanceof Link link) {
            this.pushes = mark.pushes;
            this.lease = link.lease;
            this.slot = slot;
            this.generation = link.lease.admit(slot);
        }
    }

    /** Says that no caller wants this value yet: it only takes the place of a copy that a write replaces. */
    public void markAsUnasked() {
        unasked = true;
    }

    /** The lease of the connection that answered, or null if the fill has nothing that could be kept. */
    @Nullable
    Lease answeredOver() {
        return isComplete() && generation != Lease.REFUSED ? lease : null;
    }

    /** Whether nothing has voided it so far, and so whether a value is worth preparing for the near cache. */
    public boolean isValid() {
        Lease own = answeredOver();
        return own != null
                && pushes == mark.pushes
                && (writes == mark.writes || mark.writtenOver == own)
                && unorderedWrites == mark.unorderedWrites;
    }

    @Override
    public void close() {
        near.unmark(key);
    }
}
