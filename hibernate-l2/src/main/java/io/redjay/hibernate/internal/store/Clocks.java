package io.redjay.hibernate.internal.store;

import static java.util.Objects.requireNonNull;

import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Node;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The last time that each primary has told us. It is never later than that primary's present. */
final class Clocks {
    private static final Script READ = Script.load(Clocks.class, "reading.lua", "term.lua", "clock.lua");

    private final Router router;
    private final AtomicReference<Map<Node, Stamp>> readings = new AtomicReference<>(new HashMap<>());

    Clocks(Router router) {
        this.router = router;
    }

    /** Never changed, and may be asked for null. A reading that is filed under the wrong server has the wrong term, and so proves nothing. */
    Map<Node, Stamp> readings() {
        return requireNonNull(readings.get());
    }

    /** Null while that is unknown. */
    @Nullable
    Node primaryOf(int slot) {
        return router.hasTopology() ? router.owner(slot) : null;
    }

    void heard(@Nullable Node primary, Stamp reading) {
        if (primary != null) {
            readings.updateAndGet(known -> {
                Map<Node, Stamp> next = new HashMap<>(known);
                next.put(primary, reading);
                return next;
            });
        }
    }

    /** Asks every primary, without waiting. The older a reading, the more fills are refused. */
    void refresh(Consumer<Node> unreachable) {
        List<Node> primaries = router.primaries();
        readings.updateAndGet(known -> {
            Map<Node, Stamp> next = new HashMap<>(known);
            next.keySet().retainAll(primaries);
            return next;
        });
        for (Node primary : primaries) {
            router.submit(new Request(primary, Lane.PLAIN, READ.call(0)) {
                @Override
                protected void onDone() {
                    if (wasUnanswered()) {
                        unreachable.accept(primary);
                    } else if (succeeded() && reply() instanceof List<?> pair) {
                        heard(primary, new Stamp(number(pair.get(0)), number(pair.get(1))));
                    }
                }
            });
        }
    }
}
