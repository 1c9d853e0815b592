package io.redjay.testkit;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.JedisClusterCRC16;

/**
 * A real Redis Cluster of {@link RedisServer}s. Methods that change its shape return when the servers agree on the new
 * one. Methods that describe it ask the servers on each call, and do not wait for one that is frozen or dead.
 */
public final class RedisCluster implements RedisDeployment {
    private static final int SLOTS = 16_384;

    /** A replica gives up on a planned failover after five seconds. */
    private static final Duration FAILOVER_RETRY = Duration.ofSeconds(6);

    private final ServerCommand command;
    private final @Nullable ClusterNetwork network;
    private final List<RedisServer> servers = new CopyOnWriteArrayList<>();
    private volatile Topology lastKnown = Topology.UNKNOWN;
    private boolean closed;

    private RedisCluster(ServerCommand command, @Nullable ClusterNetwork network) {
        this.command = command;
        this.network = network;
    }

    /** Starts a cluster without replicas. */
    public static RedisCluster start(int primaries) {
        return start(primaries, 0);
    }

    /**
     * Starts a cluster whose primaries own equal ranges of slots, and returns when it {@linkplain #awaitHealthy() is
     * healthy}.
     *
     * @param serverArguments for every node, such as {@code "--cluster-node-timeout", "1000"}
     */
    public static RedisCluster start(int primaries, int replicasPerPrimary, String... serverArguments) {
        return start(primaries, replicasPerPrimary, null, ServerCommand.of(true, serverArguments));
    }

    /** Like {@link #start(int, int, String...)}, with a {@linkplain #network() network} that can be broken. */
    public static RedisCluster startProxied(int primaries, int replicasPerPrimary, String... serverArguments) {
        return start(primaries, replicasPerPrimary, new ClusterNetwork(), ServerCommand.of(true, serverArguments));
    }

    private static RedisCluster start(
            int primaries, int replicasPerPrimary, @Nullable ClusterNetwork network, ServerCommand command) {
        if (primaries < 1 || replicasPerPrimary < 0) {
            throw new IllegalArgumentException("A cluster needs 1 or more primaries with 0 or more replicas each, not "
                    + primaries + " with " + replicasPerPrimary);
        }
        if (network != null && command.usesTls()) {
            throw new IllegalArgumentException("A proxied cluster cannot use TLS: use RedisCluster.start");
        }
        RedisCluster cluster = new RedisCluster(command, network);
        try {
            cluster.form(primaries, primaries * (1 + replicasPerPrimary));
            return cluster;
        } catch (RuntimeException | Error e) {
            cluster.close();
            throw e;
        }
    }

    private void form(int primaries, int size) {
        for (int i = 0; i < size; i++) {
            RedisServer server = startNode();
            try (Jedis jedis = server.connect()) {
                // Distinct epochs spare the nodes from settling ties by gossip, one pair at a time.
                jedis.clusterSetConfigEpoch(i + 1L);
                if (i < primaries) {
                    jedis.clusterAddSlotsRange(i * SLOTS / primaries, (i + 1) * SLOTS / primaries - 1);
                }
            }
            introduce(server);
        }
        awaitAgreement();
        Topology topology = topology();
        for (int i = primaries; i < size; i++) {
            try (Jedis jedis = servers.get(i).connect()) {
                jedis.clusterReplicate(
                        topology.nodeOf(servers.get(i % primaries)).id());
            }
        }
        awaitHealthy();
    }

    private synchronized RedisServer startNode() {
        if (closed) {
            throw new IllegalStateException("The cluster is closed");
        }
        RedisServer server = network == null ? RedisServer.start(command, Ports::reserve) : network.start(command);
        servers.add(server);
        return server;
    }

    /** Meets every node directly, where gossip would take seconds to spread one introduction. */
    private void introduce(RedisServer newcomer) {
        try (Jedis jedis = newcomer.connect()) {
            for (RedisServer peer : servers) {
                if (!peer.equals(newcomer) && peer.isAwake()) {
                    jedis.sendCommand(
                            Protocol.Command.CLUSTER,
                            "MEET",
                            peer.host(),
                            Integer.toString(peer.announcedPort()),
                            Integer.toString(peer.announcedBusPort()));
                }
            }
        }
    }

    /** Returns the slot that the key belongs to. */
    public static int slotOf(byte[] key) {
        return JedisClusterCRC16.getSlot(key);
    }

    /** Returns every node, dead or alive, in the order of starting: the first primaries, their replicas, later ones. */
    public List<RedisServer> servers() {
        return List.copyOf(servers);
    }

    /** Returns the network faults of a cluster from {@link #startProxied}. */
    public ClusterNetwork network() {
        if (network == null) {
            throw new IllegalStateException("Only a cluster from RedisCluster.startProxied has a network to break");
        }
        return network;
    }

    @Override
    public URI uri() {
        return URI.create(servers.stream()
                .map(server -> server.host() + ":" + (command.usesTls() ? server.clientPort() : server.announcedPort()))
                .collect(Collectors.joining(",", command.usesTls() ? "rediss://" : "redis://", "")));
    }

    @Override
    public List<RedisServer> primaries() {
        return topology().primaries();
    }

    @Override
    public RedisServer primaryOf(byte[] key) {
        return primaryOfSlot(slotOf(key));
    }

    /** Returns the slot's owner, which during a migration is the source. */
    public RedisServer primaryOfSlot(int slot) {
        if (slot < 0 || slot >= SLOTS) {
            throw new IllegalArgumentException("Slots run from 0 to " + (SLOTS - 1) + ", so there is no slot " + slot);
        }
        return topology().ownerOf(slot);
    }

    /** Returns the slots that the primary owns now, in order. */
    public List<Integer> slotsOf(RedisServer primary) {
        return topology().nodeOf(primary).slots().stream().boxed().toList();
    }

    /** Returns the nodes that replicate the primary now. */
    public List<RedisServer> replicasOf(RedisServer primary) {
        return topology().replicasOf(primary);
    }

    @Override
    public void flushAll() {
        primaries().stream().filter(RedisServer::isRunning).forEach(RedisServer::flushAll);
    }

    /** Marks the slot as migrating to another primary, and moves no key yet. */
    public SlotMigration beginMigration(int slot, RedisServer target) {
        RedisServer source = primaryOfSlot(slot);
        requirePrimary(target);
        if (source.equals(target)) {
            throw new IllegalArgumentException(target + " already owns slot " + slot);
        }
        return SlotMigration.begin(this, slot, source, target);
    }

    /** Moves the slot and its keys to the target, unless they are there already. */
    public void moveSlot(int slot, RedisServer target) {
        if (!primaryOfSlot(slot).equals(target)) {
            beginMigration(slot, target).finish();
        }
    }

    /** Moves these slots and their keys to the target, far faster than one by one. */
    public void moveSlots(Collection<Integer> slots, RedisServer target) {
        requirePrimary(target);
        Topology topology = topology();
        slots.stream()
                .distinct()
                .collect(Collectors.groupingBy(topology::ownerOf))
                .forEach((source, owned) -> {
                    if (!source.equals(target)) {
                        Resharding.move(topology, owned, source, target);
                        awaitAgreement();
                    }
                });
    }

    /** Starts one more primary, which joins with no slots. */
    public RedisServer addPrimary() {
        RedisServer server = startNode();
        introduce(server);
        awaitHealthy();
        return server;
    }

    /** Starts one more replica of the primary. */
    public RedisServer addReplica(RedisServer primary) {
        requirePrimary(primary);
        RedisServer server = startNode();
        introduce(server);
        awaitAgreement();
        try (Jedis jedis = server.connect()) {
            jedis.clusterReplicate(topology().nodeOf(primary).id());
        }
        awaitHealthy();
        return server;
    }

    /** Deals the primary's slots out to the others, has the cluster forget it and its replicas, and ends them. */
    public void removeShard(RedisServer primary) {
        requirePrimary(primary);
        List<RedisServer> heirs = new ArrayList<>(primaries());
        heirs.remove(primary);
        if (heirs.isEmpty()) {
            throw new IllegalArgumentException(primary + " is the only primary, so its slots have nowhere to go");
        }
        List<Integer> slots = slotsOf(primary);
        for (int i = 0; i < heirs.size(); i++) {
            moveSlots(
                    slots.subList(i * slots.size() / heirs.size(), (i + 1) * slots.size() / heirs.size()),
                    heirs.get(i));
        }
        Topology topology = topology();
        List<RedisServer> leaving = new ArrayList<>(topology.replicasOf(primary));
        leaving.add(primary);
        servers.removeAll(leaving);
        for (RedisServer node : leaving) {
            String id = topology.nodeOf(node).id();
            servers.stream().filter(RedisServer::isAwake).forEach(server -> forget(server, id));
        }
        leaving.forEach(this::end);
        awaitHealthy();
    }

    private static void forget(RedisServer server, String id) {
        try (Jedis jedis = server.connect()) {
            jedis.clusterForget(id);
        } catch (JedisDataException e) {
            // From Redis 7.2, gossip may bring the news first.
            if (!String.valueOf(e.getMessage()).contains("Unknown node")) {
                throw e;
            }
        }
    }

    private void end(RedisServer node) {
        if (network != null) {
            network.remove(node);
        }
        node.close();
    }

    /**
     * Has the primary swap roles with one of its replicas, losing no write, and returns the promoted replica. For an
     * unplanned failover, {@linkplain RedisServer#kill() kill} the primary.
     */
    public RedisServer failOver(RedisServer primary) {
        requirePrimary(primary);
        if (!primary.isAwake()) {
            throw new IllegalStateException("A planned failover needs " + primary + ", which is frozen or dead");
        }
        RedisServer replica = replicasOf(primary).stream()
                .filter(RedisServer::isAwake)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(primary + " has no running replica to promote"));
        awaitHealthy();
        long[] nextRequest = {System.nanoTime()};
        Poll.until("a failover to " + replica, () -> {
            if (replicasOf(replica).contains(primary)) {
                return Optional.empty();
            }
            // Voters refuse to replace the same primary twice in quick succession, so one request may not do.
            if (System.nanoTime() - nextRequest[0] >= 0 && replicasOf(primary).contains(replica)) {
                nextRequest[0] = System.nanoTime() + FAILOVER_RETRY.toNanos();
                try (Jedis jedis = replica.connect()) {
                    jedis.clusterFailover();
                }
            }
            return Optional.of("it was not elected:\n" + replica.log());
        });
        awaitHealthy();
        return replica;
    }

    /**
     * Waits until the nodes that are neither dead nor frozen agree on roles and slots, report the state {@code ok}, and
     * have synced with their primaries, and until one of them serves each slot.
     *
     * @throws IllegalStateException after a minute, saying what is still wrong
     */
    public void awaitHealthy() {
        Poll.until("a healthy cluster", () -> Health.ailmentOf(topology()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        servers.forEach(this::end);
    }

    /** Returns the cluster's URI. */
    @Override
    public String toString() {
        return uri().toString();
    }

    void awaitAgreement() {
        Poll.until("the nodes to agree", () -> topology().disagreement());
    }

    Topology topology() {
        Topology current = lastKnown.refresh(servers());
        lastKnown = current;
        return current;
    }

    private void requirePrimary(RedisServer server) {
        if (!primaries().contains(server)) {
            throw new IllegalArgumentException(server + " is not a primary of this cluster");
        }
    }
}
