package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.persistence.LockModeType;
import java.math.BigDecimal;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ids, hierarchies and values of each kind. */
@SuppressWarnings("JavaUtilDate")
class MappingsTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App a = fleet.a();
    private final App b = fleet.b();

    @Test
    void aDecimalIdIsTheSameAtEveryScale() {
        Backends.sql("insert into Rate values (7.5, 'old')");
        Function<Session, String> name = session -> session.find(Model.Rate.class, new BigDecimal("7.5")).name;
        assertAllRead("old", name, a);

        b.write(session ->
                session.createSelectionQuery("from Rate", Model.Rate.class).getSingleResult().name = "new");

        assertAllRead("new", name, a);
    }

    @Test
    void aCompositeIdIsTheSameInEveryFormAndHoldsNoHashCode() {
        Backends.sql("insert into Seat (section, evening, price, name) values ('CIRCLE', '2027-03-01', 20, 'old')");
        Date afternoon =
                new Date(java.sql.Timestamp.valueOf("2027-03-01 15:30:00").getTime());
        Model.SeatId id = new Model.SeatId(Model.Section.CIRCLE, afternoon, new BigDecimal("20"));
        Function<Session, String> name = session -> session.find(Model.Seat.class, id).name;
        assertAllRead("old", name, a);

        b.write(session ->
                session.createSelectionQuery("from Seat", Model.Seat.class).getSingleResult().name = "new");

        assertAllRead("new", name, a);
        assertThat(Backends.keys(Backends.CLUSTER, "*Seat:*list*"))
                .singleElement()
                .asString()
                .endsWith("}#list(day:2027-03-01,decimal:2E+1,io.redjay.hibernate.Model$Section:CIRCLE)");
    }

    @Test
    void aSubclassIsFoundThroughItsRootAndChangedThroughEither() {
        Model.Dog dog = new Model.Dog();
        dog.name = "old";
        dog.trick = "sit";
        a.write(session -> session.persist(dog));
        Function<Session, String> both = session -> {
            Model.Dog found = (Model.Dog) session.find(Model.Animal.class, dog.id);
            return found.name + " " + found.trick;
        };
        assertAllRead("old sit", both, a, b);

        a.write(session -> session.find(Model.Dog.class, dog.id).trick = "beg");
        assertAllRead("old beg", both, b);

        a.execute("update Animal set name = 'new'");
        assertAllRead("new beg", both, b);
    }

    @Test
    void anUpdateOfOneTableOfAnUnversionedRowDoesNotCacheTheOthers() {
        Model.Dog dog = new Model.Dog();
        dog.name = "old";
        a.write(session -> session.persist(dog));
        try (Session session = a.begin()) {
            Model.Dog loadedEarlier = session.find(Model.Dog.class, dog.id);
            session.getTransaction().commit();
            a.write(other -> other.find(Model.Dog.class, dog.id).name = "new");
            session.beginTransaction().commit();
            session.beginTransaction();
            loadedEarlier.trick = "beg";
            session.getTransaction().commit();
        }

        assertAllRead("new", session -> session.find(Model.Dog.class, dog.id).name, a, b);
    }

    @Test
    void aVersionStillCatchesALostUpdate() {
        long id = newAccount();

        Session slow = a.begin();
        slow.find(Model.Account.class, id).revision = 1;
        b.write(session -> session.find(Model.Account.class, id).revision = 2);

        assertThatThrownBy(() -> App.commit(slow)).hasStackTraceContaining("OptimisticLockException");
        assertAllRead(2L, session -> session.find(Model.Account.class, id).revision, a, b);
    }

    @Test
    void anUpdateThatFailsOnAStaleEntryDropsIt() {
        long id = newAccount();
        Backends.sql("update Account set version = 5 where id = " + id);
        Consumer<Session> update = session -> session.find(Model.Account.class, id).revision++;
        assertThatThrownBy(() -> a.write(update)).hasStackTraceContaining("OptimisticLockException");

        a.write(update);

        assertAllRead(6, session -> session.find(Model.Account.class, id).version, b);
    }

    @ParameterizedTest
    @EnumSource(names = {"OPTIMISTIC_FORCE_INCREMENT", "PESSIMISTIC_FORCE_INCREMENT"})
    void aForcedIncrementCounts(LockModeType mode) {
        long id = newAccount();
        String hql = "from Account where id = " + id;
        List<Consumer<Session>> ways = List.of(
                session -> session.createSelectionQuery(hql, Model.Account.class)
                        .setLockMode(mode)
                        .getResultList(),
                session -> session.find(Model.Account.class, id, mode),
                session -> session.lock(session.find(Model.Account.class, id), mode));
        Function<Session, Integer> queried =
                session -> session.createSelectionQuery("select version " + hql, Integer.class)
                        .setCacheable(true)
                        .getSingleResult();
        for (Consumer<Session> way : ways) {
            int before = b.warm(queried);

            a.write(way);

            assertAllRead(before + 1, session -> session.find(Model.Account.class, id).version, b, a);
            assertAllRead(before + 1, queried, b);
        }
    }

    private long newAccount() {
        Model.Account account = new Model.Account();
        account.id = Backends.newId();
        a.write(session -> session.persist(account));
        assertAllRead(0, session -> session.find(Model.Account.class, account.id).version, a, b);
        return account.id;
    }

    @Test
    void noSessionCanChangeWhatAnotherSees() {
        long id = Backends.newId();
        Backends.sql("insert into Item (id, made, picture) values (" + id + ", '2027-01-01', '\\x01')");
        Function<Session, Object[]> found = session -> {
            Model.Item item = session.find(Model.Item.class, id);
            session.detach(item);
            return new Object[] {item.made, item.picture};
        };
        Function<Session, Object[]> queried = session -> session.createSelectionQuery(
                        "select made, picture from Item where id = " + id, Object[].class)
                .setCacheable(true)
                .getSingleResult();
        for (Function<Session, Object[]> read : List.of(found, queried)) {
            Object[] first = a.warm(read);
            long made = ((Date) first[0]).getTime();
            ((Date) first[0]).setTime(0);
            ((byte[]) first[1])[0] = 9;

            Object[] second = a.warm(read);

            assertThat(((Date) second[0]).getTime()).isEqualTo(made);
            assertThat((byte[]) second[1]).containsExactly(1);
        }
    }

    @Test
    void aLargeValueIsCachedAndOneBeyondTheLimitIsOnlyRead() {
        Model.Item item = new Model.Item(Backends.newId(), "large");
        item.picture = new byte[300_000];
        new Random(1).nextBytes(item.picture);
        a.write(session -> session.persist(item));
        Function<Session, byte[]> picture = session -> session.find(Model.Item.class, item.id).picture;
        assertThat(b.warm(picture)).isEqualTo(item.picture);

        App limited = fleet.join("redjay.caches.items.max-value-size=100KiB");
        limited.rename(item.id, "renamed");

        assertThat(limited.read(picture)).isEqualTo(item.picture);
        assertAllRead("renamed", nameOf(item.id), b);
    }

    @Test
    void queriesOfEachKindAreSharedAndKeptApart() {
        long one = Backends.newRow("Item", "one");
        long two = Backends.newRow("Item", "two");
        Map<Function<Session, Object>, Object> queries = new LinkedHashMap<>();
        for (long id : List.of(one, two)) {
            String name = id == one ? "one" : "two";
            queries.put(App.queriedNameOf("Item", id)::apply, name);
            queries.put(
                    session -> session.createSelectionQuery("from Item where id in :ids", Model.Item.class)
                            .setParameterList("ids", List.of(id, -id))
                            .setCacheable(true)
                            .setCacheRegion("named")
                            .getSingleResult()
                            .name,
                    name);
            queries.put(
                    session -> session.createNativeQuery("select name from Item where id = ?1", String.class)
                            .addSynchronizedEntityClass(Model.Item.class)
                            .setParameter(1, id)
                            .setCacheable(true)
                            .getSingleResult(),
                    name);
            queries.put(
                    session -> session.createNativeQuery("select * from Item where id = ?1", Model.Item.class)
                            .setParameter(1, id)
                            .setCacheable(true)
                            .getSingleResult()
                            .name,
                    name);
            queries.put(
                    session -> session.createNativeQuery("select name, id from Item where id = ?1", Object[].class)
                            .addSynchronizedEntityClass(Model.Item.class)
                            .setParameter(1, id)
                            .setCacheable(true)
                            .getSingleResult()[0],
                    name);
            queries.put(
                    session -> session.createSelectionQuery(
                                    "select name from Item where id >= " + one + " order by id", String.class)
                            .setFirstResult((int) (id - one))
                            .setMaxResults(1)
                            .setCacheable(true)
                            .getSingleResult(),
                    name);
        }
        queries.forEach((query, name) -> assertThat(a.warm(query)).isEqualTo(name));

        assertThat(b.statementsOf(() -> queries.forEach(
                        (query, name) -> assertThat(b.read(query)).isEqualTo(name))))
                .isZero();
    }

    @Test
    void readOnlyDataCanBeDeletedAndNotChanged() {
        long id = Backends.newRow("Country", "Peru");
        Function<Session, Boolean> exists = session -> session.find(Model.Country.class, id) != null;
        assertAllRead(true, exists, a, b);

        assertThatThrownBy(() -> a.write(session -> session.find(Model.Country.class, id).name = "Chile"))
                .hasStackTraceContaining("Cache it as READ_WRITE");
        a.write(session -> session.remove(session.find(Model.Country.class, id)));

        assertThat(a.read(exists)).isFalse();
        await().until(() -> !b.read(exists));
    }
}
