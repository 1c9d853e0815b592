package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisServer;
import jakarta.persistence.LockModeType;
import java.util.function.Function;
import org.hibernate.Session;
import org.hibernate.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Redis is out of reach, and comes back with all that it had. */
class OutageTest {
    private static final String QUICK = "redjay.timeout=400ms";
    private static final String DEGRADE = "redjay.defaults.on-failure=degrade";

    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final RedisServer redis = fleet.own(RedisServer.start());
    private final FaultProxy network = fleet.own(FaultProxy.to(redis));
    private final long id = Backends.newRow("Item", "old");

    @Test
    void readsGoToTheDatabaseAndACommitFailsNamingDegrade() {
        App app = fleet.start(network.uri(), QUICK);
        warm(app);
        network.silence();

        assertThat(app.statementsOf(() -> assertThat(app.read(nameOf(id)) + app.read(queriedNameOf("Item", id)))
                        .isEqualTo("oldold")))
                .isEqualTo(2);
        app.write(session -> session.refresh(session.find(Model.Item.class, id, LockModeType.PESSIMISTIC_READ)));
        assertThatThrownBy(() -> app.rename(id, "new")).hasStackTraceContaining("redjay.defaults.on-failure=degrade");

        assertThat(app.read(nameOf(id))).isEqualTo("old");
        heal();
        warm(app);
    }

    @Test
    void underThrowAReadFails() {
        App app = fleet.start(network.uri(), QUICK, "redjay.caches.items.on-failure=throw");
        app.warm(nameOf(id));
        network.silence();

        assertThatThrownBy(() -> app.read(nameOf(id))).hasStackTraceContaining("Could not read region items");
    }

    @Test
    void whatADegradedCommitChangedIsNotServedAfterwards() {
        App writer = fleet.start(network.uri(), QUICK, DEGRADE);
        App other = fleet.start(redis.uri());
        warm(writer, other);
        cutOff(writer);

        writer.rename(id, "new");
        heal();

        assertAllRead("new", nameOf(id), writer);
        assertAllRead("new", queriedNameOf("Item", id), writer);
        assertAllRead("new", nameOf(id), other);
    }

    @Test
    void anOutageThatAllHaveSeenIsMadeGoodEvenIfTheWriterHasGone() {
        App survivor = fleet.start(network.uri(), QUICK, DEGRADE);
        App writer = App.with(network.uri(), QUICK, DEGRADE).start();
        warm(survivor, writer);
        cutOff(survivor, writer);
        writer.rename(id, "new");
        writer.close();
        // Starting takes a whole time-out, in which the survivor is sure to have looked at the clock.
        App late = fleet.start(network.uri(), QUICK);
        assertThat(late.read(nameOf(id))).isEqualTo("new");

        heal();

        assertAllRead("new", nameOf(id), survivor);
        assertAllRead("new", queriedNameOf("Item", id), survivor);
        assertAllRead("new", nameOf(id), late);
    }

    @Test
    void aNonstrictCommitGoesThroughAndIsMadeGood() {
        App app = fleet.start(network.uri(), QUICK, "hibernate.cache.use_query_cache=false");
        long banner = Backends.newRow("Banner", "old");
        Function<Session, String> name = session -> session.find(Model.Banner.class, banner).name;
        app.warm(name);
        cutOff(app);

        app.write(session -> session.find(Model.Banner.class, banner).name = "new");
        heal();

        assertAllRead("new", name, app);
    }

    @Test
    void anEvictionThatFailsSaysSoAndIsMadeGood() {
        App app = fleet.start(network.uri(), QUICK);
        app.warm(nameOf(id));
        cutOff(app);
        Backends.sql("update Item set name = 'new' where id = " + id);

        assertThatThrownBy(() -> app.factory.getCache().evictEntityData(Model.Item.class, id))
                .isInstanceOf(CacheException.class);
        heal();

        assertAllRead("new", nameOf(id), app);
    }

    @Test
    void theLocksOfAJvmThatNeverComesBackRunOut() {
        App doomed = fleet.start(network.uri(), QUICK, "redjay.defaults.lock-timeout=1s");
        App other = fleet.start(redis.uri());
        warm(doomed, other);

        doomed.write(session -> {
            session.find(Model.Item.class, id).name = "new";
            Fleet.beforeDatabaseCommit(session, () -> {
                network.silence();
                for (int i = 0; i < 3; i++) {
                    other.read(nameOf(id));
                    other.read(queriedNameOf("Item", id));
                }
            });
        });

        assertAllRead("new", nameOf(id), other);
        assertAllRead("new", queriedNameOf("Item", id), other);
    }

    private void warm(App... apps) {
        assertAllRead("old", nameOf(id), apps);
        assertAllRead("old", queriedNameOf("Item", id), apps);
    }

    /** Returns once the applications have given up, so that nothing they send later is still on its way. */
    private void cutOff(App... apps) {
        network.silence();
        for (App app : apps) {
            assertThat(app.factory.getCache().containsEntity(Model.Item.class, id))
                    .isFalse();
            assertThat(app.factory.getCache().containsEntity(Model.Item.class, id))
                    .isFalse();
        }
    }

    private void heal() {
        network.cutConnections();
        network.resume();
    }
}
