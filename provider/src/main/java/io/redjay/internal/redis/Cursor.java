package io.redjay.internal.redis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far a {@code SCAN} of one server has come. It follows a primary to its successor, and there begins again. */
public final class Cursor {
    private static final byte[] START = Command.word(0);
    private static final int NO_SLOT = -1;

    private final Router router;
    private final List<Node> allScanned;
    private final int someSlot;

    private Node node;
    private int generation;
    private byte[] position = START;
    private boolean done;

    /** @param allScanned this server, and those that other cursors cover */
    public Cursor(Router router, Node node, List<Node> allScanned) {
        this.router = router;
        this.node = node;
        this.generation = node.generation();
        this.allScanned = allScanned;
        this.someSlot = IntStream.range(0, Slots.COUNT)
                .filter(slot -> router.owner(slot) == node)
                .findFirst()
                .orElse(NO_SLOT);
    }

    /** The server to ask next. Null at the end, which comes early for one that has given all its slots to the others. */
    public @Nullable Node server() {
        Node owner = done || someSlot == NO_SLOT || router.primaries().contains(node) ? node : router.owner(someSlot);
        if (owner != node && owner != null) {
            done = allScanned.contains(owner);
            restartOn(owner);
        } else if (node.generation() != generation) {
            restartOn(node);
        }
        // One that owns no slot yet would otherwise be let go of.
        node.wanted();
        return done ? null : node;
    }

    public byte[] position() {
        return position;
    }

    public void advance(byte[] next) {
        position = next;
        done = Arrays.equals(next, START);
    }

    public boolean isDone() {
        return done;
    }

    /** A position means nothing to another server. */
    private void restartOn(Node server) {
        node = server;
        generation = server.generation();
        position = START;
    }
}
