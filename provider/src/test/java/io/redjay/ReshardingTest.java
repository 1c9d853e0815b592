package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.SlotMigration;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.cache.Cache;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slots that move, or have moved half-way, while the cache is in use. */
class ReshardingTest {
    private static RedisCluster redis;

    @RegisterExtension
    final Apps apps = new Apps();

    @BeforeAll
    static void startCluster() {
        redis = RedisCluster.start(3);
    }

    @AfterAll
    static void stopCluster() {
        redis.close();
    }

    @Test
    void callsFollowASlotToItsNewOwner() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "defaults.on-failure=throw");
        Map<String, String> entries = numbered(20, "v");
        cache.putAll(entries);
        assertThat(cache.getAll(entries.keySet())).isEqualTo(entries);

        entries.keySet().stream().limit(5).forEach(key -> beginMoving(key).finish());
        apps.cache(redis.uri()).putAll(numbered(20, "w"));
        cache.fence();

        assertThat(cache.getAll(entries.keySet())).isEqualTo(numbered(20, "w"));
    }

    @ParameterizedTest(name = "key moved already: {0}")
    @ValueSource(booleans = {false, true})
    void everyOperationWorksInAHalfMovedSlot(boolean keyMoved) {
        SystemOfRecord database = new SystemOfRecord();
        Cache<String, String> cache = apps.cache(
                redis.uri(),
                database.readThrough()
                        .setWriteThrough(true)
                        .setCacheWriterFactory(() -> database)
                        .setTtl(Duration.ofHours(1))
                        .setIdle(Duration.ofMinutes(1))
                        .setOnFailure(RedjayConfiguration.OnFailure.THROW));
        Recorder events = Recorder.listenTo(cache, true);
        cache.put("k", "1");
        SlotMigration migration = beginMoving("k");
        if (keyMoved) {
            migration.moveKeys();
        }

        assertThat(cache.get("k")).isEqualTo("1");
        assertThat(cache.replace("k", "1", "2")).isTrue();
        assertThat(cache.getAndPut("k", "3")).isEqualTo("2");
        cache.invoke("k", (entry, arguments) -> {
            entry.setValue(entry.getValue() + "4");
            return null;
        });
        assertThat(iterate(cache)).isEqualTo(Map.of("k", "34"));
        assertThat(cache.getAndRemove("k")).isEqualTo("34");
        database.rows.put("k", "loaded");
        assertThat(cache.get("k")).isEqualTo("loaded");
        assertThat(cache.putIfAbsent("k", "5")).isFalse();

        migration.finish();
        assertThat(cache.get("k")).isEqualTo("loaded");
        assertThat(events.heard)
                .containsExactly(
                        "CREATED k 1",
                        "UPDATED k 1>2",
                        "UPDATED k 2>3",
                        "UPDATED k 3>34",
                        "REMOVED k 34",
                        "CREATED k loaded");
    }

    @Test
    void anAbsenceIsForgottenWhenItsSlotBeginsToMove() {
        RedjayCache<String, String> reader = apps.cache(redis.uri(), "max-staleness=1h");
        assertThat(reader.get("k")).isNull();

        SlotMigration migration = beginMoving("k");
        apps.cache(redis.uri()).put("k", "made on the target");
        reader.fence();

        assertThat(reader.get("k")).isEqualTo("made on the target");
        migration.finish();
    }

    @Test
    void aReplyThatCameThroughAskIsNotKept() {
        Cache<String, String> reader = apps.cache(redis.uri(), "max-staleness=1h");
        Cache<String, String> writer = apps.cache(redis.uri());
        SlotMigration migration = beginMoving("k");

        for (int i = 0; i < 20; i++) {
            writer.put("k", "v" + i);
            assertThat(reader.get("k")).isEqualTo("v" + i);
        }
        migration.finish();
    }

    @Test
    void copiesInOtherSlotsStay() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "max-staleness=1h");
        Set<String> others = numbered(50, "").keySet().stream()
                .filter(key -> slotOf(key) != slotOf("k"))
                .collect(Collectors.toSet());
        cache.getAll(others);

        beginMoving("k").finish();
        cache.fence();
        long reads = Servers.reads(redis);
        cache.getAll(others);

        assertThat(Servers.reads(redis)).isEqualTo(reads);
    }

    @Test
    void multiKeyCommandsSplitUpInAHalfMovedSlot() {
        Cache<String, String> cache = apps.cache(
                redis.uri(),
                Apps.strings().setShardKey(key -> "one").setNearCacheEnabled(false),
                "defaults.on-failure=throw");
        Map<String, String> entries = numbered(1500, "v");
        cache.putAll(entries);
        assertThat(cache.getAll(entries.keySet())).isEqualTo(entries);
        byte[] someKey =
                Servers.keys(redis, apps.redisKey("*")).iterator().next().getBytes(UTF_8);
        SlotMigration migration = beginMoving(RedisCluster.slotOf(someKey));
        migration.moveKeys(someKey);

        cache.putAll(numbered(1500, "w"));
        assertThat(cache.getAll(entries.keySet())).isEqualTo(numbered(1500, "w"));
        cache.removeAll(entries.keySet());

        migration.finish();
        assertThat(Servers.keys(redis, apps.redisKey("*"))).isEmpty();
    }

    @Test
    void clearReachesANewPrimaryThatOwnsNoSlotYet() {
        RedisCluster growing = apps.own(RedisCluster.start(3));
        Cache<String, String> cache = apps.cache(growing.uri());
        cache.putAll(Map.of("k", "moves", "other", "stays"));
        SlotMigration migration = growing.beginMigration(slotOf("k"), growing.addPrimary());
        migration.moveKeys();
        assertThat(iterate(cache)).hasSize(2);

        cache.clear();

        migration.finish();
        assertThat(Servers.keys(growing, "*")).isEmpty();
    }

    private int slotOf(String key) {
        return RedisCluster.slotOf(apps.redisKey(key).getBytes(UTF_8));
    }

    private SlotMigration beginMoving(String key) {
        return beginMoving(slotOf(key));
    }

    private static SlotMigration beginMoving(int slot) {
        return Servers.beginMoving(redis, slot);
    }
}
