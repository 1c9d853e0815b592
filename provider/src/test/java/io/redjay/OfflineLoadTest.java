package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javax.cache.Cache;
import javax.cache.integration.CacheLoaderException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A read-through cache while Redis is down. */
class OfflineLoadTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final SystemOfRecord database = new SystemOfRecord();
    private final Gate loading = new Gate();

    @Test
    void callersOfOneKeyShareOneLoad() throws Exception {
        Cache<String, String> cache = offline();
        Future<String> leader = database.startSlowLoad(apps, cache, loading);
        List<Future<String>> followers = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            followers.add(startWaiting(() -> cache.get("k")));
        }
        database.rows.put("other", "other row");
        Future<Map<String, String>> bulk = startWaiting(() -> cache.getAll(Set.of("k", "other")));

        loading.open();

        assertThat(leader.get()).isEqualTo("row");
        for (Future<String> follower : followers) {
            assertThat(follower.get()).isEqualTo("row").isNotSameAs(leader.get());
        }
        assertThat(bulk.get()).isEqualTo(database.rows);
        assertThat(database.loads).containsExactly(Set.of("k"), Set.of("other"));
    }

    @Test
    void aReadAfterAWriteDoesNotShareALoadFromBeforeIt() throws Exception {
        Cache<String, String> cache = offline("defaults.on-failure=degrade");
        Future<String> early = database.startSlowLoad(apps, cache, loading);

        database.rows.put("k", "newer row");
        cache.remove("k");

        assertThat(cache.get("k")).isEqualTo("newer row");
        loading.open();
        assertThat(early.get()).isEqualTo("row");
    }

    @Test
    void whenALoadFailsAWaiterLoadsInTurn() throws Exception {
        Cache<String, String> cache = offline();
        database.rows.put("k", "row");
        database.afterRead = key -> {
            database.afterRead = later -> {};
            loading.pass();
            throw new IllegalStateException("database down");
        };
        Future<String> failing = apps.start(() -> cache.get("k"));
        loading.awaitArrival();
        Future<String> waiter = startWaiting(() -> cache.get("k"));

        loading.open();

        assertThatThrownBy(failing::get).hasCauseInstanceOf(CacheLoaderException.class);
        assertThat(waiter.get()).isEqualTo("row");
    }

    @Test
    void nobodyWaitsPastTheLoadTimeout() throws Exception {
        Cache<String, String> cache = offline("defaults.load-timeout=100ms");
        Future<String> stuck = database.startSlowLoad(apps, cache, loading);

        assertThat(cache.get("k")).isEqualTo("row");

        assertThat(stuck).isNotDone();
        loading.open();
    }

    @Test
    @Timeout(20)
    void aLoaderMayReadAKeyThatItsOwnCallIsLoading() {
        Cache<String, String> cache = offline("defaults.load-timeout=1h");
        database.rows.putAll(Map.of("k", "row", "parent", "parent row"));
        database.afterRead = key -> {
            if (key.equals("k")) {
                assertThat(cache.get("parent")).isEqualTo("parent row");
            }
        };

        assertThat(cache.getAll(Set.of("k", "parent"))).isEqualTo(database.rows);
    }

    private Cache<String, String> offline(String... settings) {
        RedisServer redis = apps.own(RedisServer.start());
        redis.kill();
        return apps.cache(redis.uri(), database.readThrough(), settings);
    }

    /** Returns once the call sleeps. With Redis refusing connections, only another's load makes it do so. */
    private <T> Future<T> startWaiting(Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread caller = new Thread(task);
        caller.start();
        await().until(() -> caller.getState() == Thread.State.TIMED_WAITING);
        return task;
    }
}
