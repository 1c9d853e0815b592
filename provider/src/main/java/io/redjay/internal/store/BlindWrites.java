package io.redjay.internal.store;

import io.redjay.internal.redis.Batch;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Many {@linkplain WriteOrder#isBlind blind} writes: all puts, or all removals. */
public final class BlindWrites extends Batch {
    public interface Item extends Keyed {
        /** Null to remove. */
        byte @Nullable [] encoded();
    }

    private static final Verb STORE = new Verb("SET", "MSET", 2, Request.Retry.NEVER);
    private static final Verb STORE_MORTAL = new Verb("SET", null, 4, Request.Retry.NEVER);
    private static final Verb REMOVE = new Verb("UNLINK", "UNLINK", 1, Request.Retry.NEVER);

    private final List<? extends Item> items;
    private final @Nullable LongSupplier lives;
    private final ValueSizes sizes;

    /** @param lives gives each put its life, or is null if they live for ever */
    BlindWrites(
            Router router,
            List<? extends Item> items,
            @Nullable LongSupplier lives,
            ValueSizes sizes,
            boolean sharded) {
        boolean removes = items.isEmpty() || items.getFirst().encoded() == null;
        super(router, removes ? REMOVE : lives == null ? STORE : STORE_MORTAL, items.size(), sharded);
        this.items = items;
        this.lives = lives;
        this.sizes = sizes;
    }

    @Override
    protected int slot(int position) {
        return items.get(position).id().slot();
    }

    @Override
    protected int weigh(int position) {
        Item item = items.get(position);
        byte[] value = item.encoded();
        int length = value == null ? 0 : value.length;
        sizes.note(item.id(), length);
        return item.id().bytes().length + length;
    }

    @Override
    protected <E extends Exception> void write(int position, Words<E> out) throws E {
        Item item = items.get(position);
        byte[] value = item.encoded();
        out.write(item.id().bytes());
        if (value != null) {
            out.write(value);
            if (lives != null) {
                out.write(Write.PX);
                out.write(Command.word(lives.getAsLong()));
            }
        }
    }
}
