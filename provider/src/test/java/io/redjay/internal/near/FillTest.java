package io.redjay.internal.near;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Apps;
import io.redjay.harness.Connected;
import io.redjay.harness.Servers;
import io.redjay.internal.codec.Retained;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.store.EntryStore;
import io.redjay.internal.store.Keyspace;
import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Each thing that can come between a fill's reply and its install, forced to come just then. */
class FillTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final Router router = apps.own(Connected.to(Servers.single().uri())).router();
    private final NearCache near = new NearCache(router, "test", 1 << 20, Duration.ofMinutes(1));
    private final RedisKey key = new RedisKey(apps.redisKey("k").getBytes(UTF_8));

    @Test
    void nothing() {
        assertThat(isServedAfter(fill -> near.fence())).isTrue();
    }

    @Test
    void aPush() {
        assertThat(isServedAfter(fill -> {
                    apps.plain(Servers.single(), "k", jedis -> jedis.set(apps.redisKey("k"), "new"));
                    near.fence();
                }))
                .isFalse();
    }

    @Test
    void aLocalWriteWhosePushHasNotComeYet() {
        assertThat(isServedAfter(fill -> near.written(key, null))).isFalse();
    }

    @Test
    void theWriteThatTheFillTravelledBehind() {
        assertThat(isServedAfter(fill -> near.written(key, fill))).isTrue();
    }

    @Test
    void aFlush() {
        assertThat(isServedAfter(fill -> {
                    apps.plain(Servers.single(), "k", Jedis::flushAll);
                    near.fence();
                }))
                .isFalse();
    }

    @Test
    void theLossOfTheConnection() {
        assertThat(isServedAfter(fill -> {
                    Servers.single().killClientConnections();
                    // It is answered over a new connection, so the old one has been seen to close.
                    router.execute(new Request(0, Lane.TRACKED, Request.Retry.HARMLESS, Command.of("PING")));
                }))
                .isFalse();
    }

    private boolean isServedAfter(Consumer<Fill> interruption) {
        EntryStore store = new EntryStore(router, new Keyspace(apps.prefix(), Apps.CACHE, 0), false);
        Region region = near.region(0);
        try (Fill fill = near.beginFill(key)) {
            store.readAll(List.of(store.read(key, false, fill, null))).await();
            interruption.accept(fill);
            region.keep(fill, new Retained("k", null, 0), null);
        }
        return region.hit("k", System.nanoTime()) != null;
    }
}
