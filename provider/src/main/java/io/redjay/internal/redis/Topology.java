package io.redjay.internal.redis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Which primary owns each slot. */
final class Topology {
    private static final int BLOCK = 128;

    private final @Nullable ServerInfo server;
    // Changed without a lock: a thread that misses a change is redirected again.
    private final @Nullable Node[] owners = new Node[Slots.COUNT];

    /** The owner of each block of slots that has only one. Unlike the table above, it stays in the processor's cache. */
    private final @Nullable Node[] blockOwners = new Node[Slots.COUNT / BLOCK];

    private final Set<Node> primaries = new LinkedHashSet<>();
    private final Set<HostAndPort> replicas = new LinkedHashSet<>();
    private int assigned;

    private Topology(@Nullable ServerInfo server) {
        this.server = server;
    }

    /** @param server null if only the Sentinels have spoken of it yet */
    static Topology single(@Nullable ServerInfo server, Node node) {
        Topology topology = new Topology(server);
        topology.assign(0, Slots.COUNT - 1, node);
        return topology;
    }

    /** Reads the reply that {@code asked} gave to {@code CLUSTER SLOTS}. */
    static Topology cluster(ServerInfo server, List<?> ranges, Node asked, Function<HostAndPort, Node> nodes) {
        Topology topology = new Topology(server);
        for (Object item : ranges) {
            List<?> range = Request.list(item);
            topology.assign(
                    (int) Request.number(range.get(0)),
                    (int) Request.number(range.get(1)),
                    nodes.apply(endpoint(Request.list(range.get(2)), asked)));
            for (Object replica : range.subList(3, range.size())) {
                topology.replicas.add(endpoint(Request.list(replica), asked));
            }
        }
        return topology;
    }

    private static HostAndPort endpoint(List<?> node, Node asked) {
        String host = node.get(0) == null ? "" : Request.text(node.get(0));
        return endpoint(host, (int) Request.number(node.get(1)), asked);
    }

    /** Reads {@code host:port}, where the host may be an IPv6 address without brackets. */
    static HostAndPort endpoint(String hostAndPort, Node asked) {
        HostAndPort parsed = HostAndPort.from(hostAndPort);
        return endpoint(parsed.getHost(), parsed.getPort(), asked);
    }

    /** Redis leaves the host out when it means the one that we asked. */
    private static HostAndPort endpoint(String host, int port, Node asked) {
        return new HostAndPort(
                host.isEmpty() || host.equals("?") ? asked.address().getHost() : host, port);
    }

    private void assign(int firstSlot, int lastSlot, Node node) {
        Arrays.fill(owners, firstSlot, lastSlot + 1, node);
        for (int block = firstSlot / BLOCK; block <= lastSlot / BLOCK; block++) {
            blockOwners[block] = firstSlot <= block * BLOCK && (block + 1) * BLOCK - 1 <= lastSlot ? node : null;
        }
        primaries.add(node);
        assigned += lastSlot + 1 - firstSlot;
    }

    @Nullable
    ServerInfo server() {
        return server;
    }

    boolean isCluster() {
        return server != null && server.cluster();
    }

    @Nullable
    Node owner(int slot) {
        Node owner = blockOwners[slot / BLOCK];
        return owner != null ? owner : owners[slot];
    }

    void moved(int slot, Node owner) {
        owners[slot] = owner;
        blockOwners[slot / BLOCK] = null;
    }

    boolean isComplete() {
        return assigned >= Slots.COUNT;
    }

    boolean isPrimary(Node node) {
        return primaries.contains(node);
    }

    List<Node> primaries() {
        return new ArrayList<>(primaries);
    }

    Set<HostAndPort> replicas() {
        return replicas;
    }
}
