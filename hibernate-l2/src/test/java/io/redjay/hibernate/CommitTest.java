package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Backends.CLUSTER;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.hibernate.CacheMode;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What others see of a transaction before, during and after its end. */
class CommitTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App a = fleet.a();
    private final App b = fleet.b();
    private final long id = Backends.newRow("Item", "old");

    @Test
    void anUpdateReplacesEveryCopyWithoutAnotherSelect() {
        assertAllRead("old", nameOf(id), a, b);

        a.rename(id, "new");

        assertThat(b.statementsOf(() -> assertThat(b.read(nameOf(id))).isEqualTo("new")))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theOldValueIsGoneOnceTheDatabaseHasCommitted(boolean inBulk) {
        assertAllRead("old", nameOf(id), a, b);
        assertAllRead("old", queriedNameOf("Item", id), a, b);
        List<String> seen = new ArrayList<>();
        Runnable look = () -> {
            for (int i = 0; i < 3; i++) {
                seen.add(b.read(nameOf(id)) + " " + b.read(queriedNameOf("Item", id)));
            }
        };

        a.write(session -> {
            rename(session, inBulk, "new");
            Fleet.beforeDatabaseCommit(session, look);
            Fleet.afterDatabaseCommit(session, look);
        });

        assertThat(seen).containsExactly("old old", "old old", "old old", "new new", "new new", "new new");
    }

    @Test
    void aLockThatRedisHasLostStillEndsInAChange() {
        assertAllRead("old", nameOf(id), a, b);

        a.write(session -> {
            rename(session, false, "new");
            Fleet.beforeDatabaseCommit(session, () -> {
                Backends.lose(CLUSTER, "*Item:*#ledger");
                assertThat(b.warm(nameOf(id))).isEqualTo("old");
            });
        });

        assertAllRead("new", nameOf(id), b, a);
    }

    @Test
    void aWriteAfterTheLastFlushIsLockedToo() {
        assertAllRead("old", nameOf(id), a, b);
        List<String> seen = new ArrayList<>();

        a.write(session -> {
            Fleet.beforeDatabaseCommit(session, () -> rename(session, false, "new"));
            Fleet.afterDatabaseCommit(session, () -> seen.add(b.read(nameOf(id))));
        });

        assertThat(seen).containsExactly("new");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTransactionSeesItsOwnWritesAndNobodyElseDoes(boolean inBulk) {
        assertAllRead("old", nameOf(id), a, b);
        assertAllRead("old", queriedNameOf("Item", id), a, b);

        try (Session writer = a.begin()) {
            rename(writer, inBulk, "dirty");
            writer.clear();
            assertThat(nameOf(id).apply(writer)).isEqualTo("dirty");
            assertThat(queriedNameOf("Item", id).apply(writer)).isEqualTo("dirty");
            assertAllRead("old", nameOf(id), a, b);
            writer.getTransaction().rollback();
        }

        assertAllRead("old", nameOf(id), a, b);
        assertAllRead("old", queriedNameOf("Item", id), a, b);
    }

    @Test
    void whatWasWrittenThroughJdbcAndRolledBackIsNeverCached() {
        long item = Fleet.fillableItem(a, CLUSTER);

        try (Session writer = a.begin()) {
            writer.doWork(jdbc -> {
                try (Statement update = jdbc.createStatement()) {
                    update.execute("update Item set name = 'dirty' where id = " + item);
                }
            });
            assertThat(nameOf(item).apply(writer)).isEqualTo("dirty");
            assertThat(a.factory.getCache().containsEntity(Model.Item.class, item))
                    .isFalse();
            writer.getTransaction().rollback();
        }

        assertAllRead("old", nameOf(item), a, b);
    }

    @Test
    void aSessionThatSharesAConnectionSharesItsTransaction() {
        assertAllRead("old", nameOf(id), a, b);

        a.write(parent -> {
            rename(parent, false, "new");
            try (Session child = parent.sessionWithOptions().connection().openSession()) {
                assertThat(nameOf(id).apply(child)).isEqualTo("new");
                rename(child, false, "newer");
            }
        });

        assertAllRead("newer", nameOf(id), b, a);
    }

    @Test
    void theLaterOfTwoFlushesCounts() {
        a.warm(nameOf(id));

        a.write(session -> {
            rename(session, false, "new");
            session.remove(session.find(Model.Item.class, id));
        });

        assertThat(b.<Object>read(session -> session.find(Model.Item.class, id)))
                .isNull();
    }

    @Test
    void aCommitThatFailsKeepsItsLocksInCaseItTakesEffect() {
        App own = fleet.join("hibernate.cache.use_query_cache=false", "redjay.defaults.lock-timeout=2s");
        assertAllRead("old", nameOf(id), own, b);

        assertThatThrownBy(() -> own.write(session -> {
                    rename(session, false, "new");
                    Fleet.beforeDatabaseCommit(session, () -> {
                        throw new IllegalStateException("no answer");
                    });
                }))
                .hasStackTraceContaining("no answer");
        b.factory.getCache().containsEntity(Model.Item.class, id);
        assertThat(b.read(nameOf(id))).isEqualTo("old");
        Backends.sql("update Item set name = 'new' where id = " + id);

        assertAllRead("new", nameOf(id), b);
    }

    @Test
    void aTransactionThatChangesVeryManyRowsLeavesNoneStale() {
        long first = 1_000_000;
        Backends.sql(
                "insert into Banner select n, 'old' from generate_series(%d, %d) n".formatted(first, first + 19_999));
        Function<Session, Set<String>> sample = session -> LongStream.range(0, 200)
                .mapToObj(n -> session.find(Model.Banner.class, first + 100 * n).name)
                .collect(Collectors.toSet());
        App batching = fleet.join("hibernate.jdbc.batch_size=1000");
        assertThat(batching.warm(sample)).containsExactly("old");

        batching.write(session -> {
            session.setCacheMode(CacheMode.GET);
            session.createSelectionQuery("from Banner where id >= " + first, Model.Banner.class)
                    .getResultList()
                    .forEach(banner -> banner.name = "new");
        });

        assertThat(batching.read(sample)).containsExactly("new");
    }

    private void rename(Session session, boolean inBulk, String name) {
        if (inBulk) {
            session.createMutationQuery("update Item set name = '" + name + "' where id = " + id)
                    .executeUpdate();
        } else {
            session.find(Model.Item.class, id).name = name;
            session.flush();
        }
    }
}
