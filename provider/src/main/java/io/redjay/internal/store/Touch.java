package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Script;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives an entry that was read a new life. */
public final class Touch extends EntryRequest {
    private static final Script SCRIPT = Script.load(Touch.class, "frees-and-tells.lua", "touch.lua");

    /**
     * What one touch asks for.
     *
     * @param closeEnough the least remaining life that is left as it is
     * @param hasCeiling whether writes set a life that may not be passed
     */
    public record Order(RedisKey key, long life, long closeEnough, boolean hasCeiling, int audience) {}

    Touch(Order order, Keyspace keyspace, Lane lane, @Nullable Observation observation) {
        super(order.key(), lane, Retry.HARMLESS, command(order, keyspace), false, observation);
    }

    /** Whether the entry is known to be as it was. */
    public boolean changedNothing() {
        return succeeded() && number() != 1;
    }

    /** Whether no read can lengthen the entry's life. Throws if the touch failed. */
    public boolean reachedCeiling() {
        return number() == 2;
    }

    private static Command command(Order order, Keyspace keyspace) {
        List<byte[]> words = new ArrayList<>(List.of(
                order.key().bytes(),
                Command.word(order.life()),
                Command.word(order.closeEnough()),
                order.hasCeiling() ? keyspace.ceiling(order.key()) : EMPTY));
        if (order.audience() != Audience.NOBODY) {
            words.addAll(List.of(
                    keyspace.channel(order.key()), Command.word(order.audience()), keyspace.shadow(order.key())));
        }
        return SCRIPT.call(1, words.toArray(byte[][]::new));
    }
}
