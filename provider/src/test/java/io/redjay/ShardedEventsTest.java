package io.redjay;

import static io.redjay.harness.Entries.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.internal.store.EventStore;
import io.redjay.internal.store.RedisKey;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Events stay off a cluster's bus while every listener is on the publisher's node, and only then. */
class ShardedEventsTest {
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
    void eventsOfEveryKindSpareTheBus() {
        String key = keyBesideItsChannel();
        RedjayCache<String, String> writer = apps.cache(redis.uri(), "defaults.ttl=100ms");
        List<Recorder> listeners = List.of(listen().events(), listen().events());
        awaitRosterOf(2, key);
        writer.fence();
        long broadcasts = Servers.calls(redis, "publish");

        writer.put(key, "1", Duration.ofHours(1));
        writer.remove(key);
        writer.put(key, "2");

        listeners.forEach(events -> events.awaitExactly(
                "CREATED " + key + " 1", "REMOVED " + key + " 1", "CREATED " + key + " 2", "EXPIRED " + key + " 2"));
        assertThat(Servers.calls(redis, "publish")).isEqualTo(broadcasts);
    }

    @Test
    void keysOfARangeThatTwoPrimariesShareAreHeardOnce() {
        Listening listening = listen();
        awaitRosterOf(1, keyBesideItsChannel());
        long broadcasts = Servers.calls(redis, "publish");

        listening.cache().putAll(numbered(5000, "v"));

        await().untilAsserted(() -> assertThat(listening.events().heard).hasSize(5000));
        assertThat(listening.events().heard).doesNotHaveDuplicates();
        assertThat(Servers.calls(redis, "publish") - broadcasts).isBetween(1L, 500L);
    }

    @Test
    void aListenerWhoseChannelHasMovedAwayIsNotHiddenByOneWhoCameLater() {
        RedisCluster own = apps.own(RedisCluster.start(2));
        String key = "k";
        RedjayCache<String, String> early = apps.cache(own.uri());
        Recorder earlyEvents = Recorder.listenTo(early, false);
        RedisServer source = own.primaryOfSlot(channelSlot(key));
        RedisServer target = own.primaries().get(1 - own.primaries().indexOf(source));
        await().until(() -> Servers.stat(source, "pubsubshard_channels") == EventStore.CHANNELS / 2);

        own.moveSlots(Stream.of(channelSlot(key), slot(key)).distinct().toList(), target);
        RedjayCache<String, String> late = apps.cache(own.uri());
        Recorder lateEvents = Recorder.listenTo(late, false);
        String audience = audience(own);
        await().until(() -> shardChannels(source, audience).size() == EventStore.CHANNELS / 2 - 1);
        assertThat(shardChannels(target, audience)).hasSize(EventStore.CHANNELS / 2 + 1);
        late.put(key, "v");

        earlyEvents.awaitExactly("CREATED k v");
        lateEvents.awaitExactly("CREATED k v");
        assertThat(early.metrics().eventGaps()).isZero();
    }

    @Test
    void aListenerThatSubscribesAgainMakesANewRoster() {
        String key = keyBesideItsChannel();
        Listening listening = listen();
        awaitRosterOf(1, key);
        String before = audience(redis);

        // The old connection may linger in Redis, where it would be counted in place of a listener who is missing.
        redis.primaryOf(apps.redisKey(key)).killClientConnections();

        await().until(() -> !audience(redis).equals(before));
        awaitRosterOf(1, key);
        listening.cache().put(key, "v");
        listening.events().awaitExactly("CREATED " + key + " v");
    }

    @Test
    void aListenerThatARosterHasLeftOutCountsAGapAndJoinsAgain() {
        String key = keyBesideItsChannel();
        Listening forgotten = listen();
        String audienceKey = audienceKey();
        on(
                redis.primaryOf(audienceKey),
                jedis -> jedis.del(audienceKey.replace("audience", "listeners:{" + audienceKey + "}")));

        Listening newcomer = listen();
        awaitRosterOf(2, key);
        newcomer.cache().fence();
        newcomer.cache().put(key, "v");

        forgotten.events().awaitExactly("CREATED " + key + " v");
        assertThat(forgotten.cache().metrics().eventGaps()).isEqualTo(1);
        assertThat(newcomer.cache().metrics().eventGaps()).isZero();
    }

    @Test
    void everyListenerCountsAGapWhenTheAudienceIsEvicted() {
        List<Listening> listeners = List.of(listen(), listen(), listen());

        on(redis.primaryOf(audienceKey()), jedis -> jedis.del(audienceKey()));

        await().untilAsserted(() -> assertThat(listeners)
                .allSatisfy(one -> assertThat(one.cache().metrics().eventGaps()).isEqualTo(1)));
    }

    @Test
    void aListenerThatLeavesTakesItsShardChannelsAlong() {
        Listening leaving = listen();
        awaitRosterOf(1, keyBesideItsChannel());

        leaving.cache().deregisterCacheEntryListener(leaving.events().configuration);

        await().until(() -> redis.primaries().stream()
                .allMatch(node -> shardChannels(node, "").isEmpty()));
    }

    @Test
    void eventsTakeTheBusWhereShardChannelsAreRefused() {
        RedisCluster own = apps.own(RedisCluster.start(2));
        RedjayCache<String, String> cache = apps.cache(own.uri());
        Recorder events = Recorder.listenTo(cache, true);

        for (String command : List.of("spublish", "pubsub", "ssubscribe", "sunsubscribe")) {
            own.primaries().forEach(node -> on(node, jedis -> jedis.aclSetUser("default", "+@all", "-" + command)));
            cache.deregisterCacheEntryListener(events.configuration);
            cache.registerCacheEntryListener(events.configuration);
            RedjayCache<String, String> writer = apps.cache(own.uri());
            writer.put(command, "v");
            await().until(() -> events.heard.contains("CREATED " + command + " v"));
        }

        assertThat(events.heard).hasSize(4);
        assertThat(cache.metrics().eventGaps()).isZero();
    }

    @Test
    void aWriterThatCannotReadTheAudienceDoesNotKeepToItsOldRoster() {
        RedisCluster own = apps.own(RedisCluster.startProxied(2, 0));
        RedisServer keeper = own.primaryOf(audienceKey());
        RedisServer other = own.primaries().get(1 - own.primaries().indexOf(keeper));
        String key = numbered(100, "").keySet().stream()
                .filter(name -> own.primaryOf(apps.redisKey(name)).equals(other))
                .findFirst()
                .orElseThrow();
        Recorder.listenTo(apps.cache(own.uri()), false);
        RedjayCache<String, String> writer = apps.cache(own.uri(), "timeout=300ms", "max-staleness=0s");
        await().until(() -> shardChannels(other, "").size() == EventStore.CHANNELS / 2);
        writer.put(key, "by the shard channel");
        long broadcasts = Servers.calls(other, "publish");

        own.network().clientsOf(keeper).silence();
        writer.put(key, "to whoever may have come");

        assertThat(Servers.calls(other, "publish")).isEqualTo(broadcasts + 1);
    }

    @Test
    void repliesStayInStepOnAPrimaryThatRefusesPing() {
        RedisCluster own = apps.own(RedisCluster.start(2));
        RedisServer node = own.primaries().get(1 - own.primaries().indexOf(own.primaryOf(audienceKey())));
        // A server with a failed disk refuses PING too.
        on(node, jedis -> jedis.aclSetUser("default", "-ping"));
        RedjayCache<String, String> cache = apps.cache(own.uri(), "timeout=500ms");
        Recorder events = Recorder.listenTo(cache, false);

        cache.deregisterCacheEntryListener(events.configuration);
        cache.registerCacheEntryListener(events.configuration);

        assertThat(Servers.stat(own.primaryOf(audienceKey()), "pubsub_channels"))
                .isEqualTo(EventStore.CHANNELS / 2);
        assertThat(cache.metrics().eventGaps()).isZero();
    }

    private record Listening(RedjayCache<String, String> cache, Recorder events) {}

    private Listening listen() {
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        return new Listening(cache, Recorder.listenTo(cache, false));
    }

    private void awaitRosterOf(int members, String key) {
        RedisServer node = redis.primaryOf(apps.redisKey(key));
        await().until(() -> {
            String[] channels = shardChannels(node, audience(redis)).toArray(String[]::new);
            return channels.length >= EventStore.CHANNELS / 3
                    && on(node, jedis -> jedis.pubsubShardNumSub(channels)).values().stream()
                            .allMatch(subscribers -> subscribers == members);
        });
    }

    private List<String> shardChannels(RedisServer node, String audience) {
        return on(node, jedis -> jedis.pubsubShardChannels(apps.prefix() + "*" + audience));
    }

    private String audience(RedisCluster cluster) {
        return on(cluster.primaryOf(audienceKey()), jedis -> jedis.get(audienceKey()));
    }

    private String audienceKey() {
        return apps.prefix() + ":" + Apps.CACHE + "#audience";
    }

    private String keyBesideItsChannel() {
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> "k" + i)
                .filter(key -> redis.primaryOfSlot(slot(key)).equals(redis.primaryOfSlot(channelSlot(key))))
                .findFirst()
                .orElseThrow();
    }

    private int slot(String key) {
        return new RedisKey(apps.redisKey(key).getBytes(UTF_8)).slot();
    }

    private int channelSlot(String key) {
        return slot(key) / 128 * 128 + 64;
    }

    private static <T> T on(RedisServer server, Function<Jedis, T> command) {
        try (Jedis jedis = server.connect()) {
            return command.apply(jedis);
        }
    }
}
