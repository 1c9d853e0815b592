package io.redjay.internal.redis;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A primary's word on its slots, posted at one of its keys, so that all its clients share one {@code CLUSTER NODES}.
 * That reply grows with the cluster, and nothing cheaper shows the slots: neither a migration's start nor its end need
 * change an epoch.
 *
 * <p>Reading a bulletin is a heartbeat that counts from when the bulletin was posted. It follows the invalidations as
 * any reply does, and the server refuses it unless it is a primary in a working cluster.
 */
public final class Bulletin {
    private static final Script READ = Script.load(Bulletin.class, "bulletin.lua");
    /** About 16 nodes. A smaller cluster is asked directly, which writes nothing. */
    private static final int LONGEST_CHEAP_REPLY = 2048;

    private static final int NO_SLOT = -1;

    private record Place(int slot, Command read) {}

    private final String keyPrefix;
    private final byte[] greatestAge;
    private volatile @Nullable Place place;

    /** For one connection. */
    public Bulletin(String keyPrefix, Duration greatestAge) {
        this.keyPrefix = keyPrefix;
        this.greatestAge = Command.word(TimeUnit.NANOSECONDS.toMicros(greatestAge.toNanos()));
    }

    /** Takes note of a whole reply to {@code CLUSTER NODES}. */
    void described(NodeLine own, int replyLength) {
        if (replyLength > LONGEST_CHEAP_REPLY) {
            moveTo(own.id(), own.settledSlots());
        }
    }

    // The last slot, since resharding tools take the first ones away.
    private void moveTo(String nodeId, BitSet settled) {
        int slot = settled.length() - 1;
        Place known = place;
        if (slot == NO_SLOT) {
            place = null;
        } else if (known == null || known.slot() != slot) {
            // With the id, a key that was migrated or replicated is not taken for its new server's word.
            byte[] key = Command.word(keyPrefix + nodeId + '{' + Slots.tagsOf(slot)[0] + '}');
            place = new Place(slot, READ.call(1, key, greatestAge));
        }
    }

    /**
     * The cheapest request that renews the proof.
     *
     * @param direct is sent in place of a reading that the server refuses, and is the result if there is no bulletin
     */
    public Request readOr(Heartbeat direct, Connection connection) {
        Place known = place;
        return known == null ? direct : new Reading(connection, known.read(), direct);
    }

    private final class Reading extends Request {
        private final long createdAt = System.nanoTime();
        private final Heartbeat direct;

        Reading(Connection connection, Command read, Heartbeat direct) {
            super(connection, Lane.TRACKED, read);
            this.direct = direct;
        }

        @Override
        protected void onReply(int index, @Nullable Object reply, Connection connection) {
            if (reply instanceof List<?> posted) {
                NodeLine own = NodeLine.parse(text(posted.get(1)));
                BitSet settled = own.settledSlots();
                moveTo(own.id(), settled);
                direct.proven(createdAt - TimeUnit.MICROSECONDS.toNanos(number(posted.get(0))), settled);
            } else if (!(reply instanceof ErrorReply error && error.code().equals("NOSCRIPT"))) {
                // Ended here, or the router would retry what the direct heartbeat is about to explain.
                finish(reply);
                place = null;
                connection.node().router().submit(direct);
            }
        }
    }
}
