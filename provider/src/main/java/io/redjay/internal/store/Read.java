package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one entry. A <i>probe</i> asks for its first bytes only, which for most values is all of them. A {@link Bid}
 * follows the read, and takes the load lease if the key is free.
 */
public final class Read extends EntryRequest {
    private static final byte[] GETRANGE = Command.word("GETRANGE");
    private static final byte[] FIRST = Command.word(0);
    private static final byte[] LAST = Command.word(ValueSizes.LARGE - 1);

    private final boolean probe;
    private final byte @Nullable [] bid;
    private boolean tookLease;
    private @Nullable Read rest;
    private @Nullable Observation lateLife;

    Read(RedisKey key, Lane lane, boolean probe, @Nullable Observation observation, @Nullable Bid bid) {
        super(
                key,
                lane,
                Retry.HARMLESS,
                probe ? Command.of(GETRANGE, key.bytes(), FIRST, LAST) : Command.of(GET, key.bytes()),
                true,
                observation);
        this.probe = probe;
        this.bid = bid == null ? null : bid.placeholder();
        if (bid != null) {
            carry(bid.takeFreeKey(key));
        }
    }

    /** The bytes at the key: null if there are none, and empty for a key of another type. Throws if the read failed. */
    public byte @Nullable [] stored() {
        return tookLease() ? bid : rest != null ? rest.stored() : storedInReply();
    }

    /** Whether the key was free, and now holds the bid. */
    public boolean tookLease() {
        // A read that was sent twice may find its own bid.
        return bid != null
                && succeeded()
                && (tookLease || (reply() instanceof byte[] found && Arrays.equals(found, bid)));
    }

    @Override
    protected void onReply(int index, @Nullable Object reply, Connection connection) {
        if (bid != null && index == (observation == null ? 1 : 2)) {
            tookLease = reply instanceof byte[];
        } else {
            super.onReply(index, reply, connection);
        }
    }

    @Override
    protected void onResend() {
        super.onResend();
        tookLease = false;
    }

    @Override
    byte @Nullable [] storedIn(@Nullable Object reply) {
        byte[] stored = super.storedIn(reply);
        return probe && stored != null && stored.length == 0 ? null : stored;
    }

    /** What is known of the value's life, by the read itself or by {@link EntryStore#completeLives}. */
    public @Nullable Observation life() {
        return lateLife != null ? lateLife : observation;
    }

    /** Null unless the read found a value but not its life, as when it followed {@code ASK}. */
    @Nullable
    Request askForLife(Grace grace) {
        if (observation == null || observation.isComplete() || !succeeded() || (rest != null && !rest.succeeded())) {
            return null;
        }
        byte[] stored = stored();
        if (stored == null || Placeholder.is(stored)) {
            return null;
        }
        Observation late = new Observation();
        late.discount(grace);
        late.sawValue(stored);
        lateLife = late;
        return new Request(slot(), Lane.PLAIN, Retry.HARMLESS, Command.of(PTTL, key.bytes()));
    }

    void lifeArrived(Request question) {
        Objects.requireNonNull(lateLife).sawLife(question.succeeded() ? question.reply() : null);
    }

    /** The length of what came back, or 0. */
    int length() {
        return succeeded() && reply() instanceof byte[] stored ? stored.length : 0;
    }

    @Override
    public boolean wasUnanswered() {
        return rest != null ? rest.wasUnanswered() : super.wasUnanswered();
    }

    boolean isCutShort() {
        return probe && !tookLease() && length() == ValueSizes.LARGE;
    }

    /** The read of the whole value. It comes after the probe started tracking, so it can be kept on that strength. */
    Read readRest() {
        rest = new Read(key, Lane.BULK, false, null, null);
        return rest;
    }

    void restArrived() {
        if (observation != null && rest != null) {
            if (rest.succeeded() && observation.isComplete()) {
                observation.sawValue(rest.stored());
            } else {
                observation.forget();
            }
        }
    }
}
