package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Cursor;
import io.redjay.internal.redis.Holding;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Node;
import io.redjay.internal.redis.Placement;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Walks over one cache's keys with {@code SCAN}, in steps that are short for the server. Keys may come twice. */
public final class KeyScan {
    private static final byte[] SCAN = Command.word("SCAN");
    private static final byte[] MATCH = Command.word("MATCH");
    private static final byte[] COUNT = Command.word("COUNT");
    private static final byte[] STEP = Command.word(1000);
    /** A key escapes a pass only by moving during it, and a resharding moves it once. */
    private static final int MOST_PASSES = 4;

    private final Router router;
    private final Keyspace keyspace;
    private final byte[] pattern;
    private final List<Cursor> cursors;

    private KeyScan(Router router, Keyspace keyspace, List<Node> nodes, List<Node> allScanned) {
        this.router = router;
        this.keyspace = keyspace;
        this.pattern = keyspace.pattern();
        this.cursors =
                nodes.stream().map(node -> new Cursor(router, node, allScanned)).toList();
    }

    /** One scan for each server that holds keys. */
    public static List<KeyScan> perPrimary(Router router, Keyspace keyspace) {
        List<Node> holders = router.placement().holders();
        return holders.stream()
                .map(node -> new KeyScan(router, keyspace, List.of(node), holders))
                .toList();
    }

    /**
     * Shows {@code remover} every key that existed at the call, scanning all primaries side by side. If slots were on
     * the move, a key may have slipped from a server not yet scanned to one already done, so it goes round again.
     */
    public static void drain(Router router, Keyspace keyspace, Function<List<RedisKey>, Pending> remover) {
        Placement before = router.placement();
        for (int pass = 1; pass <= MOST_PASSES; pass++) {
            new KeyScan(router, keyspace, before.holders(), before.holders()).pass(remover);
            Placement after = router.placement();
            if (after.isSameAs(before) && (after.isSettled() || pass > 1)) {
                return;
            }
            before = after;
        }
    }

    /**
     * Shows {@code remover} the keys that one primary holds in these slots, whatever the state of the others. Returns
     * those of the slots in which it is sure to have been shown all.
     */
    public static BitSet drainSlots(
            Router router, Keyspace keyspace, Node primary, BitSet slots, Function<List<RedisKey>, Pending> remover) {
        Holding holding = new Holding(router, primary);
        if (!holding.holdsAnyOf(slots)) {
            return new BitSet();
        }
        new KeyScan(router, keyspace, List.of(primary), router.primaries())
                .pass(keys -> remover.apply(
                        keys.stream().filter(key -> slots.get(key.slot())).toList()));
        BitSet drained = holding.keptSince(router);
        drained.and(slots);
        return drained;
    }

    /** The servers remove one step's keys, and look for the next, while the caller prepares what they found last. */
    private void pass(Function<List<RedisKey>, Pending> remover) {
        List<RedisKey> keys = List.of();
        Pending removal = Pending.DONE;
        while (!isDone() || !keys.isEmpty()) {
            List<RedisKey> next = new ArrayList<>();
            Pending step = next(next);
            Pending earlier = removal;
            removal = remover.apply(keys);
            earlier.await();
            step.await();
            keys = next;
        }
        removal.await();
    }

    public boolean isDone() {
        return cursors.stream().allMatch(Cursor::isDone);
    }

    /** Adds the next keys, which may be none, to {@code keys}. A step that failed, or was not awaited, is repeated. */
    public Pending next(List<RedisKey> keys) {
        Map<Cursor, Request> steps = new LinkedHashMap<>();
        for (Cursor cursor : cursors) {
            Node server = cursor.server();
            if (server != null) {
                steps.put(
                        cursor,
                        new Request(
                                server, Lane.BULK, Command.of(SCAN, cursor.position(), MATCH, pattern, COUNT, STEP)));
            }
        }
        return router.begin(List.copyOf(steps.values())).then(() -> {
            steps.values().forEach(Request::reply);
            steps.forEach((cursor, step) -> {
                cursor.advance(Request.bytes(step.list().get(0)));
                Request.list(step.list().get(1)).forEach(key -> keys.add(keyspace.scanned(Request.bytes(key))));
            });
        });
    }
}
