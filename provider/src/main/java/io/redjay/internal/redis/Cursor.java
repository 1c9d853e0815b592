package io.redjay.internal.redis;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far a {@code SCAN} of one server has come. It follows a primary to its successor, and there begins again. */
public final class Cursor {
    private static final byte[] START = Command.word(0);

    private final Router router;
    private final Set<Node> coveredByOthers;
    private final Topology atStart;
    private final Node first;

    private Node node;
    private int generation;
    private byte[] position = START;
    private boolean done;

    /** @param allScanned this server, and those that other cursors cover */
    public Cursor(Router router, Node node, List<Node> allScanned) {
        this.router = router;
        this.node = node;
        this.generation = node.generation();
        this.coveredByOthers = new HashSet<>(allScanned);
        coveredByOthers.remove(node);
        this.atStart = router.topology();
        this.first = node;
    }

    /** The server to ask next. Null at the end, which comes early for one that has given its slots to the others. */
    public @Nullable Node server() {
        if (!done && !router.primaries().contains(node)) {
            ownerOfMostSlots().filter(owner -> owner != node).ifPresent(successor -> {
                done = coveredByOthers.contains(successor);
                restartOn(successor);
            });
        }
        // One that owns no slot yet would otherwise be let go of.
        node.wanted();
        return done ? null : node;
    }

    public byte[] position() {
        return position;
    }

    public void advance(byte[] next) {
        if (node.generation() != generation) {
            restartOn(node);
        } else {
            position = next;
            done = Arrays.equals(next, START);
        }
    }

    public boolean isDone() {
        return done;
    }

    private Optional<Node> ownerOfMostSlots() {
        Map<Node, Long> counts = IntStream.range(0, Slots.COUNT)
                .filter(slot -> atStart.owner(slot) == first)
                .mapToObj(router::owner)
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(Objects::requireNonNull, Collectors.counting()));
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    /** A position means nothing to another server. */
    private void restartOn(Node server) {
        node = server;
        generation = server.generation();
        position = START;
    }
}
