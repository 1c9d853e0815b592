package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Backends.CLUSTER;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Applications that come and go, and differ. */
class DeployTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App a = fleet.a();
    private final long id = Backends.newRow("Item", "old");

    @Test
    void twoVersionsOfAMappingInvalidateEachOtherAndReadOnlyTheirOwn() {
        App earlier = fleet.own(
                App.with(CLUSTER.uri()).mapping(Model.ITEM_WITHOUT_LABEL).start());
        Backends.sql("update Item set label = 'label' where id = " + id);
        Function<Session, String> both = session -> {
            Model.Item item = session.find(Model.Item.class, id);
            return item.label + " " + item.name;
        };
        assertThat(a.warm(both)).isEqualTo("label old");
        assertThat(earlier.warm(both)).isEqualTo("null old");

        a.rename(id, "new");
        assertAllRead("null new", both, earlier);
        assertAllRead("label new", both, a);
        a.warm(queriedNameOf("Item", id));

        earlier.rename(id, "newer");
        assertAllRead("label newer", both, a);
        assertAllRead("newer", queriedNameOf("Item", id), a);
    }

    /** Releases that disagreed on any of this would not invalidate each other. */
    @Test
    void keysAndHeadersAreAsTheStorageFormatSays() {
        RedisServer redis = fleet.own(RedisServer.start());
        Backends.sql("insert into Item (id, name) values (42, 'old')");
        App app = fleet.start(redis.uri(), "hibernate.cache.region_prefix=blue");
        app.rename(42, "new");
        String database = "redjay:hibernate/postgres/public/blue/";
        String shelf = database + "entity/io.redjay.hibernate.Model$Item:";
        int slot = slotOf("#l:42");
        String bucket = shelf + "{" + slotOf(shelf) + "." + slot % 64 + ":}";

        try (Jedis jedis = redis.connect()) {
            String id = jedis.info("replication").replaceAll("(?s).*master_replid:(\\w{13}).*", "$1");
            long term = Long.parseLong(id, 16);
            assertThat(jedis.get(bucket + "#bucket")).matches(term + "@\\d{16}");
            assertThat(jedis.hgetAll(bucket + "#ledger")).containsOnlyKeys("since", "" + slot / 64 % 64);
            assertThat(jedis.get(database + "tables:{" + slotOf(database + "tables:") + ":}Item"))
                    .matches(term + "@\\d{16}");
            ByteBuffer entry = ByteBuffer.wrap(jedis.get((bucket + "#l:42").getBytes(UTF_8)));
            assertThat(List.of((long) entry.get(0), entry.getLong(9))).containsExactly(1L, term);
        }
    }

    private static int slotOf(String text) {
        return RedisCluster.slotOf(text.getBytes(UTF_8));
    }

    @Test
    void startingAndStoppingFlushNothing() {
        a.warm(nameOf(id));
        a.warm(queriedNameOf("Item", id));

        try (App passing = App.with(CLUSTER.uri()).start()) {
            assertThat(passing.statementsOf(() -> readBoth(passing))).isZero();
        }

        assertThat(a.statementsOf(() -> readBoth(a))).isZero();
    }

    private void readBoth(App app) {
        app.read(nameOf(id));
        app.read(queriedNameOf("Item", id));
    }

    @Test
    void databasesAndSchemasShareNoEntry() {
        a.warm(nameOf(id));
        Backends.sql("create database other");
        Backends.sql("create schema other");
        String create = "hibernate.hbm2ddl.auto=create-only";
        String url = Backends.POSTGRES.jdbcUrl();
        for (String other : List.of(Backends.POSTGRES.jdbcUrl("other"), url + "&currentSchema=other")) {
            App app = fleet.own(App.with(CLUSTER.uri(), create).start(other));

            assertThat(app.<Object>read(session -> session.find(Model.Item.class, id)))
                    .isNull();
        }
    }

    @Test
    void aNamedDatabaseIsTheSameWithAndWithoutAConnectionAtStart() {
        String named = RedjayRegionFactory.DATABASE + "=shop";
        App connected = fleet.join(named);
        App blind = fleet.join(
                named,
                "hibernate.boot.allow_jdbc_metadata_access=false",
                "hibernate.dialect=org.hibernate.dialect.PostgreSQLDialect");
        connected.warm(nameOf(id));

        blind.rename(id, "new");

        assertAllRead("new", nameOf(id), connected);
    }

    @Test
    void regionPrefixesShareNoEntry() {
        a.warm(nameOf(id));
        Backends.sql("update Item set name = 'new' where id = " + id);

        assertAllRead("new", nameOf(id), fleet.join("hibernate.cache.region_prefix=blue{*}"));
        assertThat(a.read(nameOf(id))).isEqualTo("old");
    }

    @Test
    void aDatabaseThatHibernateHasEmptiedHasNoCachedRows() {
        Backends.sql("create database scratch");
        App.Builder builder = App.with(CLUSTER.uri(), "hibernate.hbm2ddl.auto=create-drop");
        try (App first = builder.start(Backends.POSTGRES.jdbcUrl("scratch"))) {
            first.write(session -> session.persist(new Model.Item(id, "gone")));
            first.warm(nameOf(id));
        }

        App second = fleet.own(builder.start(Backends.POSTGRES.jdbcUrl("scratch")));

        assertThat(second.<Object>read(session -> session.find(Model.Item.class, id)))
                .isNull();
    }

    @Test
    void norHasOneWhoseTablesItMakesInAnyOtherWay() {
        Backends.sql("create schema anew");
        String url = Backends.POSTGRES.jdbcUrl() + "&currentSchema=anew";
        App first = fleet.own(
                App.with(CLUSTER.uri(), "hibernate.hbm2ddl.auto=create-only").start(url));
        for (String action : List.of(
                "jakarta.persistence.schema-generation.database.action=create",
                "javax.persistence.schema-generation.database.action=drop-and-create",
                "hibernate.hbm2ddl.auto.orm=create")) {
            long gone = Backends.newId();
            first.write(session -> session.persist(new Model.Item(gone, "gone")));
            first.warm(nameOf(gone));
            Backends.sql("drop schema anew cascade; create schema anew");

            try (App next = App.with(CLUSTER.uri(), action).start(url)) {
                assertThat(next.<Object>read(session -> session.find(Model.Item.class, gone)))
                        .as(action)
                        .isNull();
            }
        }
    }

    @Test
    void closingEndsItsThreads() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (App app = App.with(fleet.own(RedisServer.start()).uri()).start()) {
            app.warm(nameOf(id));
        }

        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().matches("redjay-(timer|io).*") && !before.contains(thread)));
    }
}
