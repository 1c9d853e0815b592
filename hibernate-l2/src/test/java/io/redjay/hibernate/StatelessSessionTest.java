package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.StatelessSession;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StatelessSessionTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App a = fleet.a();
    private final App b = fleet.b();
    private final long id = Backends.newRow("Item", "old");

    static Stream<Named<BiConsumer<StatelessSession, Long>>> renames() {
        return Stream.of(
                Named.of("update", (session, id) -> session.update(new Model.Item(id, "new"))),
                Named.of("upsert", (session, id) -> session.upsert(new Model.Item(id, "new"))),
                Named.of(
                        "HQL",
                        (session, id) -> session.createMutationQuery("update Item set name = 'new' where id = " + id)
                                .executeUpdate()),
                Named.of(
                        "SQL",
                        (session, id) -> session.createNativeMutationQuery(
                                        "update Item set name = 'new' where id = " + id)
                                .executeUpdate()));
    }

    @ParameterizedTest
    @MethodSource("renames")
    void aWriteReachesEntitiesAndQueriesWhenItCommits(BiConsumer<StatelessSession, Long> rename) {
        assertAllRead("old", nameOf(id), b);
        assertAllRead("old", queriedNameOf("Item", id), b);

        a.factory.inStatelessTransaction(session -> {
            rename.accept(session, id);
            assertAllRead("old", nameOf(id), b);
            assertAllRead("old", queriedNameOf("Item", id), b);
        });

        assertAllRead("new", nameOf(id), b, a);
        assertAllRead("new", queriedNameOf("Item", id), b, a);
    }

    @Test
    void writesToAnEntityThatIsNotCachedReachItsQueries() {
        Model.Note note = new Model.Note();
        note.id = Backends.newId();
        note.name = "inserted";
        Function<Session, String> query = queriedNameOf("Note", note.id);
        assertAllRead(null, query, b);

        a.factory.inStatelessTransaction(session -> session.insert(note));
        assertAllRead("inserted", query, b);

        a.factory.inStatelessTransaction(session ->
                session.createMutationQuery("update Note set name = 'updated'").executeUpdate());
        assertAllRead("updated", query, b);

        a.factory.inStatelessTransaction(session -> session.delete(note));
        assertAllRead(null, query, b);
    }

    @Test
    void anUpdateReachesCollections() {
        Model.Basket basket = new Model.Basket();
        basket.id = Backends.newId();
        a.factory.inStatelessTransaction(session -> session.insert(basket));
        Function<Session, Map<String, String>> remarks =
                session -> Map.copyOf(session.find(Model.Basket.class, basket.id).remarks);
        assertAllRead(Map.of(), remarks, b);

        basket.remarks = new HashMap<>(Map.of("gift", "yes"));
        a.factory.inStatelessTransaction(session -> session.update(basket));

        assertAllRead(Map.of("gift", "yes"), remarks, b);
    }

    @Test
    void anUpdateReachesNaturalIds() {
        Model.Customer customer = NaturalIdTest.newCustomer(a);
        Function<Session, Long> byOldEmail = NaturalIdTest.idOf(customer.email);
        assertAllRead(customer.id, byOldEmail, b);

        customer.email = "new." + customer.email;
        a.factory.inStatelessTransaction(session -> session.update(customer));

        assertThat(b.read(byOldEmail)).isNull();
    }

    @Test
    void aWriteOutsideAnyTransactionIsLockedUntilTheLockRunsOut() {
        App autocommit = fleet.join("hibernate.connection.autocommit=true", "redjay.defaults.lock-timeout=1s");
        assertAllRead("old", nameOf(id), b);
        assertAllRead("old", queriedNameOf("Item", id), b);

        try (StatelessSession session = autocommit.factory.openStatelessSession()) {
            session.beginTransaction().commit();
            session.update(new Model.Item(id, "new"));

            assertAllRead("new", nameOf(id), b);
            assertAllRead("new", queriedNameOf("Item", id), b);
        }
    }
}
