package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.ErrorReply;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import org.jspecify.annotations.Nullable;

/** A command on one entry, which may bring back an {@link Observation} of it in the same round trip. */
public abstract class EntryRequest extends Request {
    static final byte[] GET = Command.word("GET");
    static final byte[] EMPTY = {};
    static final byte[] PTTL = Command.word("PTTL");

    final RedisKey key;
    final @Nullable Observation observation;
    private final int valueIndex;

    /** @param reads whether the command is itself the read; otherwise a {@code GET} follows it */
    @SuppressWarnings("this-escape") // carry is final, and only sets a field
    protected EntryRequest(
            RedisKey key, Lane lane, Retry retry, Command command, boolean reads, @Nullable Observation observation) {
        super(key.slot(), lane, retry, command);
        this.key = key;
        this.observation = observation;
        this.valueIndex = reads ? 0 : 1;
        if (observation != null) {
            Command life = Command.of(PTTL, key.bytes());
            // Our own write ends the key's tracking, so only what a later GET returns may be kept.
            carry(reads ? new Command[] {life} : new Command[] {Command.of(GET, key.bytes()), life});
        }
    }

    public final RedisKey key() {
        return key;
    }

    public final @Nullable Observation observation() {
        return observation;
    }

    /** The stored bytes that a reply to this request's read stands for. */
    byte @Nullable [] storedIn(@Nullable Object reply) {
        return reply == null ? null : bytes(reply);
    }

    /** For a command that replies with the key's bytes. They are empty for a key of another type. */
    final byte @Nullable [] storedInReply() {
        return failedWith("WRONGTYPE") ? EMPTY : storedIn(reply());
    }

    @Override
    protected void onReply(int index, @Nullable Object reply, Connection connection) {
        if (observation == null || reply instanceof ErrorReply) {
            return;
        }
        if (index == valueIndex) {
            observation.sawValue(storedIn(reply));
            observation.onRead(connection, slot());
        } else if (index > valueIndex) {
            observation.sawLife(reply);
        }
    }

    @Override
    protected void onResend() {
        if (observation != null) {
            observation.forget();
        }
    }
}
