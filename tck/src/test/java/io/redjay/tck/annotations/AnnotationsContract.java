package io.redjay.tck.annotations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.tck.SharedCluster;
import io.redjay.tck.TckRun;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import javax.cache.CacheException;
import manager.CacheNameOnEachMethodBlogManagerImpl;
import manager.ClassLevelCacheConfigBlogManagerImpl;
import manager.UsingDefaultCacheNameBlogManagerImpl;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import redis.clients.jedis.Jedis;

/** What the JCache annotations do in every container, with two applications on one cluster. */
@ExtendWith(SharedCluster.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AnnotationsContract {
    private static final int TCK_TESTS = 12;
    static final Callable<String> NEVER = () -> {
        throw new AssertionError("the method ran");
    };

    @AutoClose
    Application one;

    @AutoClose
    Application other;

    RedisCluster cluster;
    Stock here;
    Stock there;

    abstract Application start(Properties settings, List<Class<?>> beans);

    @BeforeAll
    void startApplications(RedisCluster shared) {
        cluster = shared;
        List<Class<?>> beans = new ArrayList<>(Stock.BEANS);
        beans.addAll(List.of(
                CacheNameOnEachMethodBlogManagerImpl.class,
                ClassLevelCacheConfigBlogManagerImpl.class,
                UsingDefaultCacheNameBlogManagerImpl.class));
        one = start(settings(cluster.uri()), beans);
        other = start(settings(cluster.uri()), beans);
        here = one.bean(Stock.class);
        there = other.bean(Stock.class);
    }

    Properties settings(URI redis) {
        Properties settings = new Properties();
        settings.put("redjay.uri", redis.toString());
        settings.put("redjay.key-prefix", getClass().getSimpleName());
        // The application's classes are enough: the containers' own wrappers need no mention.
        settings.put("redjay.defaults.allowed-classes", "domain, io.redjay.tck");
        settings.put("redjay.caches.eternal.ttl", "none");
        for (String cache : List.of("named", "stock-eu", "stock-us")) {
            settings.put("redjay.caches." + cache + ".compression", "none");
        }
        return settings;
    }

    @BeforeEach
    void empty() {
        here.removeAll();
        other.manager().fence();
    }

    @Test
    void passesTheTck() throws Exception {
        TckBeans.application = one;
        TckRun run = TckRun.ofAnnotations();
        assertThat(run.result().getFailures()).isEmpty();
        assertThat(run.excluded()).isEmpty();
        assertThat(run.testsThatRan()).isEqualTo(TCK_TESTS);
    }

    @Test
    void methodsThatShareACacheAndKeyParametersShareAnEntry() throws Exception {
        here.find("tea", () -> "green");
        assertThat(there.findUnderAnotherName(NEVER, "tea")).isEqualTo("green");
    }

    @Test
    void arraysAndNullsAreKeyParametersLikeAnyOther() throws Exception {
        here.findMany(new int[] {1, 2}, null, () -> "small");
        assertThat(there.findMany(new int[] {1, 2}, null, NEVER)).isEqualTo("small");
        assertThat(there.findMany(new int[] {2, 1}, null, () -> "other")).isEqualTo("other");
        assertThat(there.findMany(new int[] {1, 2}, "null", () -> "third")).isEqualTo("third");
    }

    @Test
    void aKeyThatTheMethodChangesIsNotGivenTheOldKeysResult() throws Exception {
        int[] sizes = {7};
        here.findMany(sizes, "red", () -> "for " + sizes[0]++);
        assertThat(here.findMany(new int[] {8}, "red", () -> "for 8")).isEqualTo("for 8");
    }

    @Test
    void aPutReplacesWhatTheOtherApplicationHolds() throws Exception {
        there.find("tea", () -> "old");
        here.put("new", "tea");
        assertThat(seenThere("tea")).isEqualTo("new");
    }

    @Test
    void aPutOfNullLeavesNoOldValue() throws Exception {
        here.put("old", "tea");
        here.put(null, "tea");
        assertThat(here.find("tea", () -> null)).isNull();
    }

    @Test
    void aPutComesAfterItsMethodUnlessAskedOtherwise() throws Exception {
        List<String> seen = new ArrayList<>();
        Callable<String> look = () -> String.valueOf(seen.add(seenThere("tea")));
        here.put("first", "tea");
        here.putAfter("tea", "second", look);
        look.call();
        here.putBefore("tea", "third", look);
        assertThat(seen).containsExactly("first", "second", "third");
    }

    @Test
    void anExceptionPreventsAPutUnlessItIsListed() throws Exception {
        here.put("old", "tea");
        assertThrown(new IOException(), body -> here.putAfter("tea", "new", body));
        assertThrown(new FileNotFoundException(), body -> here.putDespite("tea", "new", body));
        assertThrown(new IllegalStateException(), body -> here.putDespite("tea", "new", body));
        assertThat(seenThere("tea")).isEqualTo("old");
        assertThrown(new IOException(), body -> here.putDespite("tea", "new", body));
        assertThat(seenThere("tea")).isEqualTo("new");
    }

    @Test
    void aRemovalHeedsItsExceptionsAndItsTime() throws Exception {
        here.put("old", "tea");
        assertThrown(new IOException(), body -> here.removeAfter("tea", body));
        assertThrown(new IOException(), here::removeAllAfter);
        assertThrown(new FileNotFoundException(), body -> here.removeDespite("tea", body));
        assertThat(here.find("tea", NEVER)).isEqualTo("old");
        assertThrown(new IOException(), body -> here.removeDespite("tea", body));
        assertThat(here.find("tea", () -> "second")).isEqualTo("second");
        assertThrown(new IOException(), body -> here.removeBefore("tea", body));
        assertThat(here.find("tea", () -> "third")).isEqualTo("third");
    }

    @Test
    void skipGetAlwaysRunsTheMethodAndReplacesTheEntry() throws Exception {
        here.put("old", "tea");
        assertThat(here.refresh("tea", () -> "new")).isEqualTo("new");
        assertThat(seenThere("tea")).isEqualTo("new");
    }

    @Test
    void onlyTheListedExceptionsAreCached() throws Exception {
        assertThrown(new FileNotFoundException(), body -> here.findOrFail("coal", body));
        assertThrown(new IllegalStateException(), body -> here.findOrFail("coal", body));
        assertThrown(new IOException("sold out"), body -> here.findOrFail("coal", body));
        assertThatThrownBy(() -> there.findOrFail("coal", NEVER))
                .isExactlyInstanceOf(IOException.class)
                .hasMessage("sold out");
        here.put("back", "coal");
        assertThat(here.findOrFail("coal", NEVER)).isEqualTo("back");
    }

    @Test
    void aFailedMethodLeavesTheKeyFreeForTheNextCall() throws Exception {
        assertThrown(new IOException(), body -> here.find("tea", body));
        here.find("tea", () -> "green");
        assertThat(seenThere("tea")).isEqualTo("green");
    }

    @Test
    void ownResolversAndKeyGeneratorsAreUsed() throws Exception {
        here.findIn("eu", "Tea", () -> "green");
        assertThat(there.findIn("eu", "TEA", NEVER)).isEqualTo("green");
        assertThat(there.findIn("us", "Tea", () -> "iced")).isEqualTo("iced");
        assertThat(one.manager().getCache("stock-eu").get(new Stock.Folded("tea")))
                .isEqualTo("green");
    }

    @Test
    void aSlowMethodUndoesNoRemovalPutOrClear() throws Exception {
        assertThat(here.find("tea", staleAfter(() -> there.remove("tea")))).isEqualTo("stale");
        assertThat(here.find("tea", () -> "fresh")).isEqualTo("fresh");

        here.find("milk", staleAfter(() -> there.put("fresh", "milk")));
        assertThat(seenThere("milk")).isEqualTo("fresh");

        here.find("salt", staleAfter(there::removeAll));
        assertThat(here.find("salt", () -> "fresh")).isEqualTo("fresh");
    }

    @Test
    void norDoesItThroughAResolverOfTheApplications() throws Exception {
        here.findIn("eu", "salt", staleAfter(other.manager().getCache("stock-eu")::clear));
        assertThat(here.findIn("eu", "salt", () -> "fresh")).isEqualTo("fresh");
    }

    @Test
    void aPutInsideTheMethodIsAWriteThatItsResultDoesNotReplace() throws Exception {
        here.find("tea", staleAfter(() -> one.bean(Stock.class).put("written", "tea")));
        assertThat(seenThere("tea")).isEqualTo("written");
    }

    @Test
    void entriesLiveAnHourUnlessASourceSaysOtherwise() throws Exception {
        here.find("tea", () -> "green");
        here.findNamed("tea");
        here.findEternal("tea");
        assertThat(secondsLeft("stock"))
                .singleElement()
                .satisfies(left -> assertThat(left).isBetween(3000L, 3600L));
        assertThat(secondsLeft("named"))
                .singleElement()
                .satisfies(left -> assertThat(left).isBetween(3000L, 3600L));
        assertThat(secondsLeft("eternal")).containsExactly(-1L);
    }

    @Test
    void withoutRedisMethodsRunAndExplicitWritesThrow() throws Exception {
        try (RedisServer stopped = RedisServer.start()) {
            stopped.kill();
            Application application = start(settings(stopped.uri()), Stock.BEANS);
            var manager = application.manager();
            try (application) {
                Stock stock = application.bean(Stock.class);
                assertThat(stock.find("tea", () -> "first")).isEqualTo("first");
                assertThat(stock.find("tea", () -> "second")).isEqualTo("second");
                assertThrown(new IOException(), body -> stock.findOrFail("tea", body));
                assertThatThrownBy(() -> stock.put("new", "tea")).isInstanceOf(CacheException.class);
                assertThatThrownBy(() -> stock.remove("tea")).isInstanceOf(CacheException.class);
            }
            assertThat(manager.isClosed()).isTrue();
        }
    }

    String seenThere(String id) throws Exception {
        other.manager().fence();
        return there.find(id, NEVER);
    }

    private List<Long> secondsLeft(String cache) {
        List<Long> left = new ArrayList<>();
        for (RedisServer primary : cluster.primaries()) {
            try (Jedis jedis = primary.connect()) {
                jedis.keys(getClass().getSimpleName() + ":" + cache + ":*").forEach(key -> left.add(jedis.ttl(key)));
            }
        }
        return left;
    }

    private static Callable<String> staleAfter(Runnable change) {
        return () -> {
            change.run();
            return "stale";
        };
    }

    private static void assertThrown(Exception exception, Use use) {
        ThrowingCallable call = () -> use.with(() -> {
            throw exception;
        });
        assertThatThrownBy(call).isSameAs(exception);
    }

    private interface Use {
        void with(Callable<String> body) throws Exception;
    }
}
