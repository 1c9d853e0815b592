package io.redjay.internal.store;

import io.redjay.internal.redis.Batch;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Many reads that want the stored bytes and nothing else. */
public final class PlainReads extends Batch {
    private static final Verb GET = new Verb("GET", "MGET", 1, Request.Retry.HARMLESS);

    private final List<? extends Keyed> entries;
    private final ValueSizes sizes;

    PlainReads(Router router, List<? extends Keyed> entries, ValueSizes sizes, boolean sharded) {
        super(router, GET, entries.size(), sharded);
        this.entries = entries;
        this.sizes = sizes;
    }

    /** As {@link Read#stored}. */
    public byte @Nullable [] stored(int position) {
        Object reply = failedWith(position, "WRONGTYPE") ? EntryRequest.EMPTY : reply(position);
        byte[] stored = reply == null ? null : Request.bytes(reply);
        int length = stored == null ? 0 : stored.length;
        if (sizes.learnsFrom(length)) {
            sizes.note(entries.get(position).id(), length);
        }
        return stored;
    }

    @Override
    protected int slot(int position) {
        return entries.get(position).id().slot();
    }

    @Override
    protected int weigh(int position) {
        return entries.get(position).id().bytes().length;
    }

    @Override
    protected <E extends Exception> void write(int position, Words<E> out) throws E {
        out.write(entries.get(position).id().bytes());
    }
}
