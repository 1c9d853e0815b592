package io.redjay.testkit;

import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.Response;

/** Moves many slots between two primaries by the steps of a {@link SlotMigration}, a batch at a time. */
final class Resharding {
    private static final int SLOTS_PER_BATCH = 128;

    private Resharding() {}

    static void move(Topology topology, List<Integer> slots, RedisServer source, RedisServer target) {
        String sourceId = topology.nodeOf(source).id();
        String targetId = topology.nodeOf(target).id();
        try (Jedis from = source.connect();
                Jedis to = target.connect()) {
            for (int first = 0; first < slots.size(); first += SLOTS_PER_BATCH) {
                List<Integer> batch = slots.subList(first, Math.min(slots.size(), first + SLOTS_PER_BATCH));
                setSlots(to, batch, "IMPORTING", sourceId);
                setSlots(from, batch, "MIGRATING", targetId);
                batch.forEach(slot -> SlotMigration.drain(from, slot, target));
                setSlots(to, batch, "NODE", targetId);
                setSlots(from, batch, "NODE", targetId);
            }
        }
    }

    /** A server rewrites its node file once for each read from the socket, so a pipeline is much faster. */
    private static void setSlots(Jedis jedis, List<Integer> slots, String state, String nodeId) {
        List<Response<Object>> replies;
        try (Pipeline pipeline = jedis.pipelined()) {
            replies = slots.stream()
                    .map(slot ->
                            pipeline.sendCommand(Protocol.Command.CLUSTER, "SETSLOT", slot.toString(), state, nodeId))
                    .toList();
        }
        replies.forEach(Response::get);
    }
}
