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
import java.util.List;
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
    private final Cursor cursor;

    private KeyScan(Router router, Keyspace keyspace, Node node, List<Node> allScanned) {
        this.router = router;
        this.keyspace = keyspace;
        this.pattern = keyspace.pattern();
        this.cursor = new Cursor(router, node, allScanned);
    }

    /** One scan for each server that holds keys. */
    public static List<KeyScan> perPrimary(Router router, Keyspace keyspace) {
        return perHolder(router, keyspace, router.placement());
    }

    private static List<KeyScan> perHolder(Router router, Keyspace keyspace, Placement placement) {
        List<Node> holders = placement.holders();
        return holders.stream()
                .map(node -> new KeyScan(router, keyspace, node, holders))
                .toList();
    }

    /**
     * Shows {@code remover} every key that existed at the call, scanning all primaries side by side. If slots were on
     * the move, a key may have slipped from a server not yet scanned to one already done, so it goes round again.
     */
    public static void drain(Router router, Keyspace keyspace, Function<List<RedisKey>, Pending> remover) {
        Placement before = router.placement();
        for (int pass = 1; pass <= MOST_PASSES; pass++) {
            Pending.sideBySide(perHolder(router, keyspace, before).stream()
                            .map(scan -> scan.pass(remover))
                            .toList())
                    .await();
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
        new KeyScan(router, keyspace, primary, router.primaries())
                .pass(keys -> remover.apply(
                        keys.stream().filter(key -> slots.get(key.slot())).toList()))
                .await();
        BitSet drained = holding.keptSince(router);
        drained.and(slots);
        return drained;
    }

    /** The server looks for the next keys while the caller prepares the removal of the last. */
    private Pending pass(Function<List<RedisKey>, Pending> remover) {
        List<RedisKey> found = new ArrayList<>();
        return Pending.repeat(() -> !isDone() || !found.isEmpty(), () -> {
            List<RedisKey> keys = new ArrayList<>(found);
            found.clear();
            Pending step = next(found);
            Pending removal = remover.apply(keys);
            return step.thenBegin(() -> removal);
        });
    }

    public boolean isDone() {
        return cursor.isDone();
    }

    /** Adds the next keys, which may be none, to {@code keys}. A step that failed, or was not awaited, is repeated. */
    public Pending next(List<RedisKey> keys) {
        Node server = cursor.server();
        if (server == null) {
            return Pending.DONE;
        }
        Request step = new Request(server, Lane.BULK, Command.of(SCAN, cursor.position(), MATCH, pattern, COUNT, STEP));
        return router.begin(List.of(step)).then(() -> {
            cursor.advance(Request.bytes(step.list().get(0)));
            for (Object key : Request.list(step.list().get(1))) {
                keys.add(keyspace.scanned(Request.bytes(key)));
            }
        });
    }
}
