package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Backends.CLUSTER;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One application reads a row, the other changes it, and only then does the first offer what it has read. */
class LateFillTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App a = fleet.a();
    private final App b = fleet.b();
    private final long id = Fleet.fillableItem(a, CLUSTER);

    @Test
    void aFillWithNoChangeInBetweenIsTaken() {
        fillAround(() -> {});

        assertThat(a.statementsOf(() -> a.read(nameOf(id)))).isZero();
        assertThat(b.statementsOf(() -> b.read(nameOf(id)))).isZero();
    }

    @Test
    void afterAnUpdate() {
        fillAround(() -> b.renameWithoutPut(id, "new"));

        assertAllRead("new", nameOf(id), a, b);
    }

    @Test
    void afterADelete() {
        fillAround(() -> b.write(session -> session.remove(session.find(Model.Item.class, id))));

        assertThat(a.<Object>read(session -> session.find(Model.Item.class, id)))
                .isNull();
    }

    @Test
    void afterAnEviction() {
        fillAround(() -> {
            Backends.sql("update Item set name = 'new' where id = " + id);
            b.factory.getCache().evictEntityData(Model.Item.class, id);
        });

        assertAllRead("new", nameOf(id), a, b);
    }

    @Test
    void afterTheRegionWasEvicted() {
        fillAround(() -> {
            Backends.sql("update Item set name = 'new' where id = " + id);
            b.factory.getCache().evictRegion("items");
        });

        assertAllRead("new", nameOf(id), a, b);
    }

    @Test
    void afterBulkHql() {
        fillAround(() -> b.execute("update Item set name = 'new' where id = " + id));

        assertAllRead("new", nameOf(id), a, b);
    }

    @Test
    void afterRedisHasLostTheRecordOfAnUpdate() {
        fillAround(() -> {
            b.renameWithoutPut(id, "new");
            Backends.lose(CLUSTER, "*Item:*#ledger");
        });

        assertAllRead("new", nameOf(id), a, b);
    }

    @Test
    void afterRedisHasLostTheRecordOfBulkHql() {
        fillAround(() -> {
            b.execute("update Item set name = 'new' where id = " + id);
            Backends.lose(CLUSTER, "*Item:*#bucket");
        });

        assertAllRead("new", nameOf(id), a, b);
    }

    @Test
    void fromATransactionThatRanAQueryBeforeItsFirstCacheRead() {
        Session reader = a.begin();
        reader.createSelectionQuery("from Item where id = " + id, Model.Item.class)
                .getSingleResult();
        b.renameWithoutPut(id, "new");
        reader.find(Model.Item.class, Backends.newRow("Item", "other"));
        App.commit(reader);

        assertAllRead("new", nameOf(id), a, b);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void fromARepeatableReadSnapshotThatIsOlderThanTheUpdate(boolean snapshotAfterBegin) {
        App repeatable = fleet.join(
                "hibernate.connection.isolation=REPEATABLE_READ",
                "hibernate.connection.handling_mode=DELAYED_ACQUISITION_AND_HOLD");
        long item = Fleet.fillableItem(repeatable, CLUSTER);
        Session reader = snapshotAfterBegin ? repeatable.begin() : repeatable.factory.openSession();
        reader.createSelectionQuery("select count(*) from Note", Long.class).getSingleResult();
        b.renameWithoutPut(item, "new");
        // Brings this JVM a time from after the update.
        repeatable.factory.getCache().containsEntity(Model.Item.class, item);
        if (!snapshotAfterBegin) {
            reader.beginTransaction();
        }
        assertThat(nameOf(item).apply(reader)).isEqualTo("old");
        App.commit(reader);

        assertAllRead("new", nameOf(item), repeatable, b);
    }

    @Test
    void ofAQueryResult() {
        a.warm(queriedNameOf("Item", Backends.newRow("Item", "other")));
        Session reader = a.begin();
        assertThat(queriedNameOf("Item", id).apply(reader)).isEqualTo("old");
        b.rename(id, "new");
        App.commit(reader);

        assertAllRead("new", queriedNameOf("Item", id), a, b);
    }

    @Test
    void ofACollection() {
        long basket = Backends.newId();
        Backends.sql("insert into Basket values (" + basket + ")");
        Function<Session, Integer> size =
                session -> session.find(Model.Basket.class, basket).items.size();
        a.warm(size);
        Backends.lose(CLUSTER, "*Basket.items:*}#l:" + basket);
        Session reader = a.begin();
        assertThat(size.apply(reader)).isZero();
        b.write(session -> session.find(Model.Basket.class, basket).items.add(session.find(Model.Item.class, id)));
        App.commit(reader);

        assertAllRead(1, size, a, b);
    }

    @Test
    void ofAWritersOwnValueAfterALaterCommit() {
        Session first = a.begin();
        first.find(Model.Item.class, id).name = "first";
        Fleet.afterDatabaseCommit(first, () -> b.rename(id, "second"));
        App.commit(first);

        assertAllRead("second", nameOf(id), a, b);
    }

    private void fillAround(Runnable change) {
        Session reader = a.begin();
        assertThat(a.statementsOf(() -> assertThat(nameOf(id).apply(reader)).isEqualTo("old")))
                .isOne();
        change.run();
        App.commit(reader);
    }
}
