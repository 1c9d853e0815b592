package io.redjay.hibernate;

import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SuppressWarnings({"deprecation", "removal"}) // Hibernate 6 has only bySimpleNaturalId
class NaturalIdTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App a = fleet.a();
    private final App b = fleet.b();
    private final Model.Customer customer = newCustomer(a);

    static Model.Customer newCustomer(App app) {
        Model.Customer customer = new Model.Customer();
        customer.id = Backends.newId();
        customer.email = customer.id + "@example.com";
        app.write(session -> session.persist(customer));
        return customer;
    }

    /** By the natural id's entry alone, which loading the entity would cover up. */
    static Function<Session, Long> idOf(String email) {
        return session -> {
            Model.Customer found =
                    session.bySimpleNaturalId(Model.Customer.class).getReference(email);
            return found == null ? null : (Long) session.getIdentifier(found);
        };
    }

    @Test
    void aChangeMovesTheEntry() {
        assertAllRead(customer.id, idOf(customer.email), a, b);

        a.write(session -> session.find(Model.Customer.class, customer.id).email = "new." + customer.email);

        assertThat(b.read(idOf(customer.email))).isNull();
        assertAllRead(customer.id, idOf("new." + customer.email), b, a);
    }

    @Test
    void aDeleteCountsFromItsCommit() {
        assertAllRead(customer.id, idOf(customer.email), a, b);

        a.write(session -> {
            session.remove(session.find(Model.Customer.class, customer.id));
            session.flush();
            assertAllRead(customer.id, idOf(customer.email), b);
        });

        assertThat(b.read(idOf(customer.email))).isNull();
    }

    @Test
    void itCanPassToANewRow() {
        assertAllRead(customer.id, idOf(customer.email), a, b);
        Model.Customer heir = new Model.Customer();
        heir.id = Backends.newId();
        heir.email = customer.email;

        a.write(session -> {
            session.remove(session.find(Model.Customer.class, customer.id));
            session.flush();
            session.persist(heir);
        });

        assertAllRead(heir.id, idOf(customer.email), b, a);
    }

    @Test
    void anInsertThatRollsBackLeavesNothing() {
        Model.Customer undone = new Model.Customer();
        undone.id = Backends.newId();
        undone.email = "undone@example.com";
        try (Session session = a.begin()) {
            session.persist(undone);
            session.flush();
            session.getTransaction().rollback();
        }

        assertThat(a.read(idOf(undone.email))).isNull();
    }
}
