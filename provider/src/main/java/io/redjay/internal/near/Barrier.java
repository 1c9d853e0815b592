package io.redjay.internal.near;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.ErrorReply;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.store.RedisKey;
import org.jspecify.annotations.Nullable;

/**
 * The cheapest command whose reply follows a connection's invalidations, and that only a primary answers: Redis counts
 * {@code GETEX} as a write, so a replica refuses it, and one that is handing over holds it back.
 */
public final class Barrier extends Request {
    private static final byte[] GETEX = Command.word("GETEX");

    private final RedisKey key;
    private final long createdAt = System.nanoTime();

    Barrier(RedisKey key) {
        super(key.slot(), Lane.TRACKED, Retry.HARMLESS, Command.of(GETEX, key.bytes()));
        this.key = key;
    }

    /** Lets another write to {@code key}, made at {@code createdAt}, serve as one. To be called with its reply. */
    public static void passed(RedisKey key, long createdAt, @Nullable Object reply, Connection connection) {
        if (!(reply instanceof ErrorReply) && connection.listener() instanceof Link link) {
            link.witness = key;
            link.lease.caughtUp(createdAt);
        }
    }

    @Override
    protected void onReply(int index, @Nullable Object reply, Connection connection) {
        passed(key, createdAt, reply, connection);
    }
}
