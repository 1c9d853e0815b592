package io.redjay.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.hibernate.Session;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TenantsTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final AtomicReference<String> tenant = new AtomicReference<>("north");
    private final App app = fleet.own(App.with(Backends.CLUSTER.uri(), "redjay.key-prefix=tenants")
            .entities(List.of(Model.Letter.class, Model.Item.class, Model.Maker.class))
            .set("hibernate.tenant_identifier_resolver", new CurrentTenantIdentifierResolver<String>() {
                @Override
                public String resolveCurrentTenantIdentifier() {
                    return tenant.get();
                }

                @Override
                public boolean validateExistingCurrentSessions() {
                    return false;
                }

                @Override
                public boolean isRoot(String name) {
                    return "root".equals(name);
                }
            })
            .start());
    private final long id = Backends.newId();

    private String letter(Session session) {
        Model.Letter letter = session.find(Model.Letter.class, id);
        return letter == null ? null : letter.name;
    }

    @BeforeEach
    void cacheALetterOfTheNorth() {
        Backends.sql("insert into Letter (id, tenant, name) values (" + id + ", 'north', 'old')");
        assertThat(app.warm(this::letter)).isEqualTo("old");
    }

    @Test
    void noTenantGetsAnothersEntries() {
        app.warm(App.queriedNameOf("Letter", id));

        tenant.set("so{u}th");

        assertThat(app.read(this::letter)).isNull();
        assertThat(app.read(App.queriedNameOf("Letter", id))).isNull();
    }

    @Test
    void anEvictionWhichNamesNoTenantReachesThemAll() {
        Backends.sql("update Letter set name = 'new' where id = " + id);

        app.factory.getCache().evictEntityData(Model.Letter.class, id);

        Fleet.assertAllRead("new", this::letter, app);
    }

    @Test
    void aChangeToARowThatAllShareReachesThemAll() {
        long item = Backends.newRow("Item", "old");
        app.warm(App.nameOf(item));

        tenant.set("south");
        app.rename(item, "new");

        tenant.set("north");
        Fleet.assertAllRead("new", App.nameOf(item), app);
    }

    @Test
    void aChangeByTheRootReachesTheRowsTenant() {
        tenant.set("root");
        app.write(session -> session.find(Model.Letter.class, id).name = "new");

        tenant.set("north");
        Fleet.assertAllRead("new", this::letter, app);
    }
}
