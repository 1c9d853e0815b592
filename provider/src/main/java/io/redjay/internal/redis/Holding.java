package io.redjay.internal.redis;

import java.util.BitSet;

/** One primary's own word on the slots whose keys all lie with it. Unlike a {@link Placement}, it needs no other. */
public final class Holding {
    private final Node primary;
    private final int generation;
    private final BitSet slots = new BitSet(Slots.COUNT);

    /** Asks the primary, now. */
    public Holding(Router router, Node primary) {
        this.primary = primary;
        if (router.isSingleServer()) {
            slots.set(0, Slots.COUNT, router.primaries().contains(primary));
        } else {
            Request question = router.execute(new Request(primary, Lane.BULK, NodeLine.CLUSTER_NODES));
            NodeLine.own(Request.text(question.reply())).ifPresent(own -> slots.or(own.settledSlots()));
        }
        this.generation = primary.generation();
    }

    /** The slots that it held then and, asked again, still holds. */
    public BitSet keptSince(Router router) {
        Holding now = new Holding(router, primary);
        now.slots.and(now.generation == generation ? slots : new BitSet());
        return now.slots;
    }

    public boolean holdsAnyOf(BitSet others) {
        return slots.intersects(others);
    }
}
