package io.redjay.internal.redis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.HostAndPort;

/** Every server that may hold keys at one moment, and each one's own word on its slots. */
public final class Placement {
    private final Set<Node> holders = new LinkedHashSet<>();
    private final Set<NodeLine> lines = new HashSet<>();
    private final BitSet settled = new BitSet(Slots.COUNT);
    private int generation;

    private Placement() {}

    static Placement survey(Router router, Directory directory) {
        Topology topology = directory.topology();
        if (!topology.isCluster()) {
            Placement placement = new Placement();
            placement.holders.addAll(topology.primaries());
            placement.generation = topology.primaries().get(0).generation();
            placement.settled.set(0, Slots.COUNT);
            return placement;
        }
        try {
            // If the known primaries answer for every slot, there is no other to find.
            Placement known = ask(topology.primaries(), router, directory);
            if (known.isSettled()) {
                return known;
            }
        } catch (UnavailableException e) {
            // It may have been replaced.
        }
        return ask(directory.refresh().primaries(), router, directory);
    }

    private static Placement ask(List<Node> primaries, Router router, Directory directory) {
        Placement placement = new Placement();
        List<Request> questions = new ArrayList<>();
        primaries.forEach(node -> questions.add(new Request(node, Lane.BULK, NodeLine.CLUSTER_NODES)));
        router.execute(questions);
        placement.holders.addAll(primaries);
        for (int i = 0; i < primaries.size(); i++) {
            Node node = primaries.get(i);
            String reply = Request.text(questions.get(i).reply());
            NodeLine.own(reply).ifPresent(own -> placement.add(node, own, reply, directory));
        }
        return placement;
    }

    private void add(Node node, NodeLine own, String reply, Directory directory) {
        lines.add(own);
        settled.or(own.settledSlots());
        // A new primary holds keys before it owns a slot, and until then CLUSTER SLOTS leaves it out.
        for (String id : own.migrationTargets()) {
            NodeLine.of(id, reply).ifPresent(target -> {
                HostAndPort address = Topology.endpoint(target.endpoint(), node);
                boolean byName = own.hostName().equals(node.address().getHost())
                        && !target.hostName().isEmpty();
                holders.add(directory.node(byName ? new HostAndPort(target.hostName(), address.getPort()) : address));
            });
        }
    }

    public List<Node> holders() {
        return List.copyOf(holders);
    }

    /** Whether every slot has an owner that is not giving it away. */
    public boolean isSettled() {
        return settled.cardinality() == Slots.COUNT;
    }

    /** Whether no slot has changed hands, or begun to, between the two surveys. */
    public boolean isSameAs(Placement other) {
        return lines.equals(other.lines) && holders.equals(other.holders) && generation == other.generation;
    }
}
