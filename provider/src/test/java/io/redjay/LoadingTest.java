package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.internal.support.Failures;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CompletionListenerFuture;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The load lease, between two managers. */
class LoadingTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisCluster redis = Servers.cluster();
    private final SystemOfRecord database = new SystemOfRecord();
    private final Gate loading = new Gate();

    static Stream<Named<Consumer<Cache<String, String>>>> interferences() {
        return Stream.of(
                Named.of("put", cache -> cache.put("k", "put")),
                Named.of(
                        "putIfAbsent",
                        cache -> assertThat(cache.putIfAbsent("k", "put")).isTrue()),
                Named.of("remove", cache -> assertThat(cache.remove("k")).isFalse()),
                Named.of("removeAll of keys", cache -> cache.removeAll(Set.of("k", "other"))),
                Named.of("removeAll", Cache::removeAll),
                Named.of("clear", Cache::clear));
    }

    @ParameterizedTest
    @MethodSource("interferences")
    void aLoadNeverOverwritesWhatRacedWithIt(Consumer<Cache<String, String>> interference) throws Exception {
        Cache<String, String> other = apps.cache(redis.uri(), Apps.strings().setStatisticsEnabled(true));
        Future<String> load = database.startSlowLoad(apps, readThrough(), loading);

        interference.accept(other);
        Map<String, String> expected = iterate(other);
        loading.open();

        assertThat(load.get()).isEqualTo("row");
        assertThat(iterate(other)).isEqualTo(expected).doesNotContainValue("row");
    }

    @Test
    void aLoaderOfTheCallRunsOnceForTheFleetAndReplacesTheCachesOwn() throws Exception {
        List<RedjayCache<String, String>> caches =
                List.of(apps.cache(redis.uri()), apps.cache(redis.uri(), database.readThrough()));
        Queue<String> loaded = new ConcurrentLinkedQueue<>();

        apps.inParallel(
                8,
                thread -> numbered(100, "")
                        .keySet()
                        .forEach(key -> assertThat(caches.get(thread % 2).get(key, absent -> {
                                    loaded.add(absent);
                                    return "for " + absent;
                                }))
                                .isEqualTo("for " + key)));

        assertThat(loaded).hasSize(100);
        assertThat(database.loads).isEmpty();
    }

    @Test
    void whatALoaderOfTheCallThrowsOrDoesNotFindIsPassedOnAndNotStored() {
        RedjayCache<String, String> cache = apps.cache(redis.uri());

        for (Throwable thrown : List.of(
                new IllegalStateException(),
                new CompletionException(new IOException()),
                new IOException(),
                new AssertionError())) {
            assertThatThrownBy(() -> cache.get("k", key -> {
                        throw Failures.rethrow(thrown);
                    }))
                    .isSameAs(thrown);
            assertThat(apps.ttl(redis, "k")).isEqualTo(-2);
        }

        assertThat(cache.get("k", key -> null)).isNull();
        assertThat(cache.get("k", key -> "later")).isEqualTo("later");
    }

    @Test
    void aBulkLoaderOfTheCallGetsTheAbsentKeysAndMayAnswerOthers() {
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        cache.put("present", "put");

        Map<String, String> found = cache.getAll(Set.of("present", "known", "unknown"), absent -> {
            assertThat(absent).containsOnly("known", "unknown");
            return Map.of("known", "row", "present", "row", "not asked for", "row");
        });

        assertThat(found).isEqualTo(Map.of("present", "put", "known", "row")).isEqualTo(iterate(cache));
    }

    @Test
    void aColdGetTakesItsLeaseWithItsReadAndSoNeedsTwoRoundTrips() {
        RedisServer server = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(server.uri(), database.readThrough());
        database.rows.putAll(numbered(201, "row"));
        cache.get("k200");

        long before = Servers.stat(server, "total_reads_processed");
        numbered(200, "row").forEach((key, row) -> assertThat(cache.get(key)).isEqualTo(row));

        // Heartbeats and this test's own questions add a few.
        assertThat(Servers.stat(server, "total_reads_processed") - before).isBetween(400L, 500L);
        assertThat(iterate(cache)).isEqualTo(database.rows);
    }

    @Test
    void aReadThatIsSentAgainKnowsTheLeaseThatItTookTheFirstTime() throws Exception {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        Cache<String, String> cache = apps.cache(network.uri(), database.readThrough(), "timeout=20s");
        database.rows.put("k", "row");
        cache.containsKey("other");
        network.holdReplies();
        Future<String> load = apps.start(() -> cache.get("k"));
        await().until(() -> apps.ttl(Servers.single(), "k") > 0);

        network.cutConnections();
        network.resume();

        assertThat(load.get()).isEqualTo("row");
        assertThat(iterate(cache)).isEqualTo(database.rows);
    }

    @Test
    void aReloadNeverOverwritesAPutThatRacedWithIt() throws Exception {
        Cache<String, String> cache = readThrough();
        cache.putAll(Map.of("raced", "old", "calm", "old"));
        database.rows.putAll(Map.of("raced", "row", "calm", "row", "absent", "row"));
        database.afterRead = key -> loading.pass();
        CompletionListenerFuture done = new CompletionListenerFuture();

        cache.loadAll(database.rows.keySet(), true, done);
        loading.awaitArrival();
        cache.put("raced", "put");
        loading.open();
        done.get();

        assertThat(iterate(cache)).isEqualTo(Map.of("raced", "put", "calm", "row", "absent", "row"));
    }

    @Test
    void anEntryThatIsBeingLoadedIsAbsentToEveryoneElse() throws Exception {
        Cache<String, String> other = apps.cache(redis.uri());
        Future<String> load = database.startSlowLoad(apps, readThrough(), loading);

        assertThat(other.get("k")).isNull();
        assertThat(other.containsKey("k")).isFalse();
        assertThat(other.replace("k", "v")).isFalse();
        assertThat(other.getAndReplace("k", "v")).isNull();
        assertThat(other.remove("k", "row")).isFalse();
        assertThat(iterate(other)).isEmpty();

        loading.open();
        assertThat(load.get()).isEqualTo("row");
        await().until(() -> "row".equals(other.get("k")));
    }

    @Test
    void aSlowLoaderKeepsItsLeaseAndOthersSleepMeanwhile() throws Exception {
        Future<String> load = database.startSlowLoad(apps, readThrough(), loading);
        Cache<String, String> other = readThrough();
        long scripts = Servers.scripts(redis);

        Future<String> waiter = apps.start(() -> other.get("k"));
        await().during(Duration.ofSeconds(5)).until(() -> !waiter.isDone());
        assertThat(Servers.scripts(redis) - scripts).isLessThan(40);
        loading.open();

        assertThat(List.of(load.get(), waiter.get())).containsOnly("row");
        assertThat(database.loads).hasSize(1);
    }

    @Test
    void pastTheLoadTimeoutOthersLoadWithoutStoring() throws Exception {
        Future<String> load = database.startSlowLoad(apps, readThrough(), loading);
        database.rows.put("k", "newer row");

        assertThat(readThrough("defaults.load-timeout=100ms").get("k")).isEqualTo("newer row");

        assertThat(iterate(readThrough())).isEmpty();
        loading.open();
        load.get();
    }

    @Test
    void aFailingLoaderGivesUpItsLeaseAtOnce() {
        database.afterRead = key -> {
            throw new IllegalStateException("database down");
        };

        assertThatThrownBy(() -> readThrough().get("k"))
                .isInstanceOf(CacheLoaderException.class)
                .hasRootCauseMessage("database down");
        assertThat(apps.ttl(redis, "k")).isEqualTo(-2);
    }

    @Test
    void aLoadThatFindsNothingAnswersItsWaitersButNoLaterCaller() throws Exception {
        Cache<String, String> cache = readThrough();
        database.afterRead = key -> loading.pass();
        Future<String> load = apps.start(() -> cache.get("k"));
        Future<String> waiter = startWaiter(cache);

        loading.open();

        assertThat(load.get()).isNull();
        assertThat(waiter.get()).isNull();
        assertThat(database.loads).hasSize(1);
        database.rows.put("k", "row");
        assertThat(cache.get("k")).isEqualTo("row");
    }

    @Test
    void aRowThatAppearsJustAfterALoadFoundNothingIsStored() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), database.readThrough());
        assertThat(cache.get("k")).isNull();
        cache.fence();
        assertThat(cache.containsKey("k")).isFalse();
        database.rows.put("k", "row");

        assertThat(cache.get("k")).isEqualTo("row");

        assertThat(iterate(cache)).isEqualTo(database.rows);
    }

    @Test
    void getAllHandsJustTheAbsentKeysToOneLoad() {
        Cache<String, String> cache = readThrough();
        database.rows.putAll(numbered(2500, "row"));
        cache.putAll(numbered(100, "row"));

        assertThat(cache.getAll(database.rows.keySet())).isEqualTo(database.rows);

        Set<String> absent = new HashSet<>(database.rows.keySet());
        absent.removeAll(numbered(100, "").keySet());
        assertThat(database.loads).containsExactly(absent);
    }

    @Test
    void overlappingGetAllsLoadEachKeyOnce() throws Exception {
        List<Cache<String, String>> caches = List.of(readThrough(), readThrough());
        database.rows.putAll(numbered(2000, "row"));

        apps.inParallel(8, thread -> {
            for (int first = 0; first < 2000; first += 50) {
                List<String> keys = new ArrayList<>();
                for (int i = 0; i < 50; i++) {
                    keys.add("k" + (first + (thread % 4 < 2 ? i : 49 - i)));
                }
                assertThat(caches.get(thread % 2).getAll(new LinkedHashSet<>(keys)))
                        .hasSize(50);
            }
        });

        assertThat(database.loads.stream().flatMap(Set::stream)).hasSize(2000);
    }

    @Test
    void aLoaderThatChangesItsKeyGivesNoOtherKeyItsValue() {
        RedjayCache<Object, Object> cache = apps.cache(redis.uri(), new RedjayConfiguration<>());
        List<String> key = new ArrayList<>(List.of("a"));

        cache.get(key, _ -> {
            key.set(0, "b");
            return "for a";
        });

        assertThat(cache.get(List.of("b"))).isNull();
        assertThat(cache.get(List.of("a"))).isEqualTo("for a");
    }

    @Test
    void aLoaderMayReadOtherKeysOfItsCache() {
        Cache<String, String> cache = readThrough();
        database.rows.putAll(Map.of("k", "row", "parent", "parent row"));
        database.afterRead = key -> {
            if (key.equals("k")) {
                assertThat(cache.get("parent")).isEqualTo("parent row");
            }
        };

        assertThat(cache.getAll(Set.of("k", "parent"))).isEqualTo(database.rows);
        assertThat(iterate(cache)).isEqualTo(database.rows);
    }

    @Test
    void bulkLoadersThatReadEachOthersKeysDoNotWaitOutTheLoadTimeout() throws Exception {
        Cache<String, String> cache = readThrough("defaults.load-timeout=1h");
        database.rows.putAll(Map.of("a", "row", "b", "row", "parent of a", "row", "parent of b", "row"));
        Phaser bothLoading = new Phaser(2);
        database.afterRead = key -> {
            if (key.length() == 1) {
                bothLoading.arriveAndAwaitAdvance();
                assertThat(cache.get("parent of " + key)).isEqualTo("row");
            }
        };

        apps.inParallel(
                2,
                thread -> assertThat(
                                cache.getAll(thread == 0 ? Set.of("a", "parent of b") : Set.of("b", "parent of a")))
                        .hasSize(2));
    }

    @Test
    void aWaiterGetsALargeValueThatAnotherHasLoaded() throws Exception {
        Cache<String, String> cache = readThrough("defaults.compression=none");
        database.rows.put("k", "x".repeat(100_000));
        database.afterRead = key -> loading.pass();
        Future<String> load = apps.start(() -> cache.get("k"));
        Future<String> waiter = startWaiter(cache);

        loading.open();

        assertThat(List.of(load.get(), waiter.get())).containsOnly(database.rows.get("k"));
        assertThat(database.loads).hasSize(1);
    }

    /** Returns once a second caller has met the lease of the load at the gate. */
    private Future<String> startWaiter(Cache<String, String> cache) {
        loading.awaitArrival();
        long lifeChecks = Servers.calls(redis, "pttl");
        Future<String> waiter = apps.start(() -> cache.get("k"));
        // One for its read, and one for its claim.
        await().until(() -> Servers.calls(redis, "pttl") >= lifeChecks + 2);
        return waiter;
    }

    private Cache<String, String> readThrough(String... settings) {
        return apps.cache(redis.uri(), database.readThrough(), settings);
    }
}
