package io.redjay.internal.engine;

import io.redjay.internal.near.Fill;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.store.Grace;
import io.redjay.internal.support.Pending;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The fills of one step, by position. */
final class Fills {
    private final NearCache near;
    private final Doubts doubts;
    private final Grace grace;
    private final @Nullable Fill[] fills;

    Fills(NearCache near, Doubts doubts, Grace grace, int size) {
        this.near = near;
        this.doubts = doubts;
        this.grace = grace;
        this.fills = new Fill[size];
    }

    @Nullable
    Fill begin(int position, Target target, boolean wanted) {
        if (!wanted) {
            return null;
        }
        Fill fill = near.beginFill(target.id());
        // Only once the fill has begun: a doubt that is raised later voids it.
        if (doubts.covers(target.id())) {
            fill.close();
            return null;
        }
        fill.discount(grace);
        fills[position] = fill;
        return fill;
    }

    @Nullable
    Fill get(int position) {
        return fills[position];
    }

    int size() {
        return fills.length;
    }

    /** Closes the fills when the step ends, however it does. */
    Pending around(Supplier<Pending> step) {
        return Pending.begin(step).always(this::close);
    }

    private void close() {
        for (Fill fill : fills) {
            if (fill != null) {
                fill.close();
            }
        }
    }
}
