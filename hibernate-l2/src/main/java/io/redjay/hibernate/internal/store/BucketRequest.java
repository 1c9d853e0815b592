package io.redjay.hibernate.internal.store;

import io.redjay.internal.near.Barrier;
import io.redjay.internal.near.Fill;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.store.EntryRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A script on one bucket. Each is harmless to repeat, shows the primary's time, and counts as a fence. */
class BucketRequest extends EntryRequest {
    private static final Command TIME = Command.of("TIME");

    final Bucket bucket;
    final long bytes;
    private final Clocks clocks;
    private final int timeIndex;
    private final long createdAt = System.nanoTime();
    private @Nullable Stamp seen;

    /** @param fill gets the bucket's text as the script has left it */
    BucketRequest(Bucket bucket, Lane lane, Command command, long bytes, Clocks clocks, @Nullable Fill fill) {
        super(bucket.key, lane, Retry.HARMLESS, command, false, fill);
        this.bucket = bucket;
        this.bytes = bytes;
        this.clocks = clocks;
        this.timeIndex = fill == null ? 1 : 3;
        // The script's own time would not be after the change that it has recorded.
        carry(TIME);
    }

    /** Throws if the request failed. */
    final Stamp floor() {
        return Stamp.floorOf(bytes(reply()));
    }

    @Override
    protected final void onReply(int index, @Nullable Object reply, Connection connection) {
        if (index == 0) {
            Barrier.passed(bucket.key, createdAt, reply, connection);
            seen = reply instanceof byte[] text ? Stamp.floorOf(text) : null;
        } else if (index < timeIndex) {
            super.onReply(index, reply, connection);
        } else if (seen != null && reply instanceof List<?> time) {
            long micros = Long.parseLong(text(time.get(0))) * 1_000_000 + Long.parseLong(text(time.get(1)));
            clocks.heard(clocks.primaryOf(slot()), new Stamp(seen.term(), micros));
        }
    }
}
