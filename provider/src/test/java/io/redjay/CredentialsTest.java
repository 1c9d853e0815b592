package io.redjay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Entries;
import io.redjay.harness.Log;
import io.redjay.harness.Servers;
import io.redjay.spi.Credentials;
import io.redjay.spi.CredentialsProvider;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Credentials that change while the application runs. */
class CredentialsTest {
    @RegisterExtension
    final Log log = new Log();

    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisServer redis = apps.own(RedisServer.start("--requirepass", "admin-secret"));
    private final Jedis admin = apps.own(redis.connect());

    @Test
    void openConnectionsSignInAgainBeforeATokenExpires() {
        allow("first", "secret-1");
        allow("second", "secret-2");
        Set<String> threads = ConcurrentHashMap.newKeySet();
        AtomicReference<Credentials> token = new AtomicReference<>();
        Cache<String, String> cache = cache(() -> {
            threads.add(Thread.currentThread().getName());
            return token.get() != null ? token.get() : expiring("first", "secret-1", 300);
        });
        Recorder recorder = Recorder.listenTo(cache, false);
        cache.put("k", "v");
        assertThat(Entries.iterate(cache)).hasSize(1);
        assertThat(cache.get("k")).isEqualTo("v");
        List<String> connections = connectionsOf("first");

        token.set(expiring("second", "secret-2", 60_000));
        await().until(() -> connectionsOf("first").isEmpty());
        // As a service does when a token expires, this closes the connections that still use it.
        admin.aclDelUser("first");

        assertThat(connectionsOf("second")).hasSizeGreaterThanOrEqualTo(4).containsAll(connections);
        long reads = Servers.reads(redis);
        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(Servers.reads(redis)).isEqualTo(reads);
        cache.remove("k");
        recorder.awaitExactly("CREATED k v", "REMOVED k v");
        assertThat(threads).containsExactly("redjay-credentials");
    }

    @Test
    void aRejectedPasswordIsAskedForAgainWithinTheSameCall() {
        allow("shop", "secret-1");
        AtomicReference<String> password = new AtomicReference<>("secret-1");
        Cache<String, String> cache = cache(() -> new Credentials(null, password.get()), "username=shop");
        cache.put("k", "v");

        password.set("secret-2");
        allow("shop", "secret-2");
        redis.killClientConnections();

        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(log.about(redis)).isEmpty();
    }

    @Test
    void aNewTokenThatRedisDoesNotKnowYetLeavesOpenConnectionsWorking() {
        allow("first", "secret-1");
        AtomicReference<Credentials> token = new AtomicReference<>(expiring("first", "secret-1", 300));
        Cache<String, String> cache = cache(token::get, "defaults.near-cache.enabled=false");
        cache.put("k", "v");
        assertThat(cache.get("k")).isEqualTo("v");

        token.set(expiring("second", "secret-2", 60_000));
        await().until(() -> !log.about("did not accept the new credentials").isEmpty());
        assertThat(cache.get("k")).isEqualTo("v");
        allow("second", "secret-2");

        await().until(() -> connectionsOf("first").isEmpty());
        assertThat(log.about("WARN")).hasSize(1);
        assertThat(log.text()).doesNotContain("secret");
    }

    @Test
    void aProviderThatFailsLaterLeavesTheLastCredentialsInUse() {
        allow("shop", "secret-1");
        AtomicInteger calls = new AtomicInteger();
        Cache<String, String> cache = cache(() -> {
            if (calls.incrementAndGet() > 1) {
                throw new IOException("the token service is down");
            }
            return expiring("shop", "secret-1", 150);
        });
        cache.put("k", "v");

        await().until(() -> calls.get() > 2);
        redis.killClientConnections();

        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(log.about("redjay.credentials-provider failed")).hasSize(1);
    }

    @Test
    void aProviderThatFailsOrIsWrongAtStartIsAnError() {
        assertThatThrownBy(() -> cache(() -> {
                    throw new IOException("no role is attached");
                }))
                .isExactlyInstanceOf(CacheException.class)
                .hasMessageContainingAll("redjay.credentials-provider", "no role is attached");
        assertThatThrownBy(() -> cache(() -> null)).hasMessageContaining("returned null");
        assertThatThrownBy(() -> cache(() -> new Credentials("shop", "wrong-secret")))
                .hasMessageContainingAll("WRONGPASS", "redjay.credentials-provider")
                .satisfies(e -> assertThat(getStackTrace(e)).doesNotContain("wrong-secret"));
        assertThat(new Credentials("shop", "wrong-secret").toString()).doesNotContain("secret");
    }

    @Test
    void aProviderThatHangsAndIgnoresInterruptsIsAnOutageUntilItIsAskedAgain() {
        Semaphore released = new Semaphore(0);
        AtomicInteger calls = new AtomicInteger();
        Cache<String, String> cache = cache(
                () -> {
                    if (calls.incrementAndGet() == 1) {
                        released.acquireUninterruptibly();
                    }
                    return new Credentials(null, "admin-secret");
                },
                "timeout=150ms");

        await().untilAsserted(() ->
                assertThatThrownBy(() -> cache.put("k", "v")).hasMessageContaining("redjay.credentials-provider"));
        assertThat(calls).hasValue(1);

        await().ignoreExceptions().until(() -> cache.putIfAbsent("k", "v"));
        released.release();
    }

    @Test
    void closingTheManagerEndsACallThatHangs() throws InterruptedException {
        AtomicReference<Thread> caller = new AtomicReference<>();
        AtomicInteger calls = new AtomicInteger();
        Cache<String, String> cache = cache(() -> {
            if (calls.incrementAndGet() > 1) {
                caller.set(Thread.currentThread());
                new CountDownLatch(1).await();
            }
            return expiring(null, "admin-secret", 150);
        });
        await().until(() -> caller.get() != null);
        cache.put("k", "v");

        cache.getCacheManager().close();

        caller.get().join(5_000);
        assertThat(caller.get().isAlive()).isFalse();
    }

    @Test
    void aProviderMayBeNamedByItsClass() {
        Cache<String, String> cache = apps.cache(redis.uri(), "credentials-provider=" + Admin.class.getName());

        assertThat(cache.putIfAbsent("k", "v")).isTrue();
    }

    public static final class Admin implements CredentialsProvider {
        @Override
        public Credentials get() {
            return new Credentials(null, "admin-secret", Instant.MAX);
        }
    }

    private Cache<String, String> cache(CredentialsProvider provider, String... settings) {
        return apps.manager(
                        redis.uri(), Map.of("credentials-provider", provider, "defaults.on-failure", "throw"), settings)
                .createCache(Apps.CACHE, Apps.strings());
    }

    private static Credentials expiring(String user, String password, long millis) {
        return new Credentials(user, password, Instant.now().plusMillis(millis));
    }

    private void allow(String user, String password) {
        try (Jedis jedis = redis.connect()) {
            jedis.aclSetUser(user, "on", "resetpass", ">" + password, "~*", "&*", "+@all");
        }
    }

    private List<String> connectionsOf(String user) {
        return admin.clientList()
                .lines()
                .filter(line -> line.contains(" user=" + user + " "))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();
    }
}
