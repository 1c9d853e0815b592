package io.redjay.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.testkit.RedisDeployment;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.hibernate.Session;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What one test has started, and two applications on the shared cluster that all tests may use. */
final class Fleet implements AfterEachCallback {
    private static final class Shared {
        static final App A = App.with(Backends.CLUSTER.uri()).start();
        static final App B = App.with(Backends.CLUSTER.uri()).start();
    }

    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    App a() {
        return Shared.A;
    }

    App b() {
        return Shared.B;
    }

    App start(URI redis, String... settings) {
        return own(App.with(redis, settings).start());
    }

    /** Beside {@link #a} and {@link #b}. */
    App join(String... settings) {
        return start(Backends.CLUSTER.uri(), settings);
    }

    <T extends AutoCloseable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    <T> Future<T> inBackground(Callable<T> task) {
        return threads.submit(task);
    }

    /**
     * An item that is not cached, though the application's next fill of it would be taken. Otherwise a test of a refused
     * fill could pass because of some earlier change.
     */
    static long fillableItem(App app, RedisDeployment redis) {
        long id = Backends.newRow("Item", "old");
        app.warm(App.nameOf(id));
        Backends.lose(redis, Backends.entryOf(Model.Item.class, id));
        return id;
    }

    /** The first to read is the one whose fill may still be on its way: its read follows that fill. */
    static <T> void assertAllRead(T expected, Function<Session, T> read, App... apps) {
        for (App app : apps) {
            assertThat(app.read(read)).isEqualTo(expected);
        }
        for (App app : apps) {
            assertThat(app.warm(read)).isEqualTo(expected);
        }
    }

    /** Runs when the locks have been taken, and the database has not committed yet. */
    static void beforeDatabaseCommit(Session session, Runnable action) {
        around(session, action, () -> {});
    }

    /** Runs when the database has committed, and the locks are still held. */
    static void afterDatabaseCommit(Session session, Runnable action) {
        around(session, () -> {}, action);
    }

    private static void around(Session session, Runnable before, Runnable after) {
        session.getTransaction().registerSynchronization(new jakarta.transaction.Synchronization() {
            @Override
            public void beforeCompletion() {
                before.run();
            }

            @Override
            public void afterCompletion(int status) {
                after.run();
            }
        });
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        threads.shutdownNow();
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }
}
