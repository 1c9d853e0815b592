package io.redjay.testkit;

import java.util.BitSet;
import java.util.List;

/**
 * One line of {@code CLUSTER NODES}: what one node believes about another, or about itself.
 *
 * @param primaryId the node that this one replicates, or {@code -}
 */
record ClusterNode(String id, int port, List<String> flags, String primaryId, long epoch, BitSet slots) {

    /** Parses the reply, leaving out nodes that have not introduced themselves yet. */
    static List<ClusterNode> parseAll(String reply) {
        return reply.lines()
                .map(ClusterNode::parse)
                .filter(node -> !node.flags.contains("handshake"))
                .toList();
    }

    /** {@code id ip:port@bus[,host] flags primary ping pong epoch link slot…} */
    private static ClusterNode parse(String line) {
        String[] fields = line.strip().split(" ", -1);
        String address = fields[1].substring(0, fields[1].indexOf('@'));
        BitSet slots = new BitSet();
        for (int i = 8; i < fields.length; i++) {
            // Brackets mark a migration, which is not ownership.
            if (!fields[i].startsWith("[")) {
                String[] range = fields[i].split("-", -1);
                slots.set(Integer.parseInt(range[0]), Integer.parseInt(range[range.length - 1]) + 1);
            }
        }
        return new ClusterNode(
                fields[0],
                Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)),
                List.of(fields[2].split(",", -1)),
                fields[3],
                Long.parseLong(fields[6]),
                slots);
    }

    boolean isSelf() {
        return flags.contains("myself");
    }

    boolean isPrimary() {
        return flags.contains("master");
    }

    boolean isSuspected() {
        return flags.contains("fail") || flags.contains("fail?");
    }

    /** Whether two accounts of a node match. A replica's epoch decides nothing, and accounts of it differ. */
    boolean agreesWith(ClusterNode other) {
        return primaryId.equals(other.primaryId) && slots.equals(other.slots) && (!isPrimary() || epoch == other.epoch);
    }
}
