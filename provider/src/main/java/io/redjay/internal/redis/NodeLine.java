package io.redjay.internal.redis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * One line of {@code CLUSTER NODES}. A node's own line is the only place where Redis shows that a slot is migrating.
 *
 * @param endpoint {@code ip:port}
 * @param hostName the announced host name, or empty
 * @param slots ranges such as {@code 0-5460}, and marks such as {@code [93->-id]}
 */
record NodeLine(String id, String endpoint, String hostName, boolean primary, String epoch, List<String> slots) {
    static final Command CLUSTER_NODES = Command.of("CLUSTER", "NODES");
    private static final String MIGRATING = "->-";

    static Optional<NodeLine> own(String reply) {
        int flag = reply.indexOf(" myself,");
        return flag < 0 ? Optional.empty() : Optional.of(lineAround(reply, flag));
    }

    static Optional<NodeLine> of(String id, String reply) {
        return reply.lines().filter(line -> line.startsWith(id)).findAny().map(NodeLine::parse);
    }

    private static NodeLine lineAround(String reply, int position) {
        int end = reply.indexOf('\n', position);
        return parse(reply.substring(reply.lastIndexOf('\n', position) + 1, end < 0 ? reply.length() : end));
    }

    static NodeLine parse(String line) {
        List<String> fields = List.of(line.strip().split(" ", -1));
        String[] address = fields.get(1).split("[@,]", -1);
        return new NodeLine(
                fields.get(0),
                address[0],
                address.length > 2 ? address[2] : "",
                List.of(fields.get(2).split(",", -1)).contains("master"),
                fields.get(6),
                fields.subList(8, fields.size()));
    }

    /** The slots in which every change passes through this node: those that it owns and is not giving away. */
    BitSet settledSlots() {
        BitSet settled = new BitSet(Slots.COUNT);
        for (String range : slots) {
            if (primary && !range.startsWith("[")) {
                int dash = range.indexOf('-');
                int last = Integer.parseInt(range.substring(dash + 1));
                settled.set(dash < 0 ? last : Integer.parseInt(range.substring(0, dash)), last + 1);
            }
        }
        for (String mark : slots) {
            if (mark.contains(MIGRATING)) {
                settled.clear(Integer.parseInt(mark.substring(1, mark.indexOf(MIGRATING))));
            }
        }
        return settled;
    }

    /** The ids of the nodes that this one is giving slots to. */
    List<String> migrationTargets() {
        List<String> targets = new ArrayList<>();
        for (String mark : slots) {
            if (mark.contains(MIGRATING)) {
                targets.add(mark.substring(mark.indexOf(MIGRATING) + MIGRATING.length(), mark.length() - 1));
            }
        }
        return targets;
    }
}
