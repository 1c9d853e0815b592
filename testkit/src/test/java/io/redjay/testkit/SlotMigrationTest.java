package io.redjay.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisMovedDataException;

class SlotMigrationTest {
    private static final byte[] VALUE = bytes("v");

    private static RedisCluster cluster;

    @BeforeAll
    static void startCluster() {
        cluster = RedisCluster.start(3, 1, "--requirepass", "secret");
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @Test
    void stopsHalfWayWithSomeKeysOnEachSide() {
        byte[] moved = bytes("{half}moved");
        byte[] left = bytes("{half}left");
        RedisServer owner = cluster.primaryOf(moved);
        try (Jedis source = owner.connect()) {
            source.mset(moved, VALUE, left, VALUE);
            SlotMigration migration = cluster.beginMigration(RedisCluster.slotOf(moved), strangerTo(moved));

            migration.moveKeys(moved);

            assertThat(cluster.primaryOf(moved)).isSameAs(owner);
            assertThat(source.get(left)).isEqualTo(VALUE);
            assertThatExceptionOfType(JedisAskDataException.class).isThrownBy(() -> source.get(moved));

            migration.moveKeys();
            assertThatExceptionOfType(JedisAskDataException.class).isThrownBy(() -> source.get(left));
            migration.finish();
        }
    }

    @Test
    void isKnownToEveryNodeOnceFinished() {
        byte[] key = bytes("known");
        for (int move = 0; move < 6; move++) {
            RedisServer target = cluster.primaries().get(move % 3);

            cluster.moveSlot(RedisCluster.slotOf(key), target);

            assertThat(cluster.servers())
                    .filteredOn(server -> !server.equals(target))
                    .allSatisfy(server -> {
                        try (Jedis jedis = server.connect()) {
                            assertThatExceptionOfType(JedisMovedDataException.class)
                                    .isThrownBy(() -> jedis.get(key))
                                    .withMessageEndingWith(target.toString());
                        }
                    });
        }
    }

    @Test
    void movesThousandsOfKeysThatAreNotText() {
        byte[] tag = bytes("{binary}");
        try (Jedis jedis = cluster.primaryOf(tag).connect()) {
            for (int i = 0; i < 2_500; i++) {
                jedis.set(bytes("{binary}\377\0" + i), VALUE);
            }
        }
        RedisServer target = strangerTo(tag);

        cluster.moveSlot(RedisCluster.slotOf(tag), target);

        try (Jedis jedis = target.connect()) {
            assertThat(jedis.clusterCountKeysInSlot(RedisCluster.slotOf(tag))).isEqualTo(2_500);
        }
    }

    @Test
    void refusesStepsThatMakeNoSense() {
        byte[] key = bytes("refused");
        int slot = RedisCluster.slotOf(key);
        RedisServer owner = cluster.primaryOf(key);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> cluster.beginMigration(slot, owner))
                .withMessageContaining("already owns");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        cluster.beginMigration(slot, cluster.replicasOf(owner).get(0)))
                .withMessageContaining("not a primary");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cluster.beginMigration(16_384, owner))
                .withMessageContaining("no slot 16384");

        SlotMigration migration = cluster.beginMigration(slot, strangerTo(key));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> migration.moveKeys(bytes("elsewhere")))
                .withMessageContaining("not in slot " + slot);
        migration.finish();
        assertThatIllegalStateException().isThrownBy(migration::finish).withMessageContaining("already moved");
    }

    private static RedisServer strangerTo(byte[] key) {
        RedisServer owner = cluster.primaryOf(key);
        return cluster.primaries().stream()
                .filter(primary -> !primary.equals(owner))
                .findFirst()
                .orElseThrow();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
