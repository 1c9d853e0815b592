package io.redjay.testkit;

import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.params.MigrateParams;
import redis.clients.jedis.util.SafeEncoder;

/**
 * A slot on its way from one primary to another, in steps that a test can stop between. Until {@link #finish()} the
 * source owns the slot, and answers {@code ASK} for keys that it does not hold.
 */
public final class SlotMigration {
    private static final int KEYS_PER_BATCH = 1_000;
    private static final int MIGRATE_TIMEOUT_MILLIS = 5_000;

    private final RedisCluster cluster;
    private final int slot;
    private final RedisServer source;
    private final RedisServer target;
    private volatile boolean finished;

    private SlotMigration(RedisCluster cluster, int slot, RedisServer source, RedisServer target) {
        this.cluster = cluster;
        this.slot = slot;
        this.source = source;
        this.target = target;
    }

    static SlotMigration begin(RedisCluster cluster, int slot, RedisServer source, RedisServer target) {
        Topology topology = cluster.topology();
        try (Jedis from = source.connect();
                Jedis to = target.connect()) {
            // The target must expect the slot before the source sends any client there.
            to.clusterSetSlotImporting(slot, topology.nodeOf(source).id());
            from.clusterSetSlotMigrating(slot, topology.nodeOf(target).id());
        }
        return new SlotMigration(cluster, slot, source, target);
    }

    /** Moves every key that the source still holds in the slot. */
    public void moveKeys() {
        requireUnfinished();
        try (Jedis from = source.connect()) {
            drain(from, slot, target);
        }
    }

    static void drain(Jedis from, int slot, RedisServer target) {
        for (byte[][] keys = nextBatch(from, slot); keys.length > 0; keys = nextBatch(from, slot)) {
            migrate(from, keys, target);
        }
    }

    /** Moves only these keys, skipping any that the source does not hold. */
    public void moveKeys(byte[]... keys) {
        requireUnfinished();
        for (byte[] key : keys) {
            if (RedisCluster.slotOf(key) != slot) {
                throw new IllegalArgumentException(
                        SafeEncoder.encode(key) + " is in slot " + RedisCluster.slotOf(key) + ", not in slot " + slot);
            }
        }
        if (keys.length > 0) {
            try (Jedis from = source.connect()) {
                migrate(from, keys, target);
            }
        }
    }

    /** Moves the remaining keys, gives the slot to the target, and returns when every node knows. */
    public void finish() {
        moveKeys();
        String targetId = cluster.topology().nodeOf(target).id();
        // The target goes first, or the two would redirect clients to each other. It tells the other nodes itself.
        for (RedisServer server : List.of(target, source)) {
            try (Jedis jedis = server.connect()) {
                jedis.clusterSetSlotNode(slot, targetId);
            }
        }
        finished = true;
        cluster.awaitAgreement();
    }

    /** Jedis's own method for this command decodes the keys as text, which mangles binary ones. */
    private static byte[][] nextBatch(Jedis from, int slot) {
        List<?> keys = (List<?>) from.sendCommand(
                Protocol.Command.CLUSTER, "GETKEYSINSLOT", Integer.toString(slot), Integer.toString(KEYS_PER_BATCH));
        return keys.stream().map(byte[].class::cast).toArray(byte[][]::new);
    }

    private static void migrate(Jedis from, byte[][] keys, RedisServer target) {
        MigrateParams params = new MigrateParams();
        String password = target.password();
        if (password != null) {
            params.auth(password);
        }
        from.migrate(target.host(), target.port(), 0, MIGRATE_TIMEOUT_MILLIS, params, keys);
    }

    private void requireUnfinished() {
        if (finished) {
            throw new IllegalStateException("Slot " + slot + " has already moved to " + target);
        }
    }
}
