package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.narayana.NarayanaTransactionIntegration;
import io.redjay.testkit.RedisServer;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionManager;
import java.net.URI;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** As in a container: the transaction begins before the session, and ends after it has been closed. */
class JtaTest {
    static {
        System.setProperty("ObjectStoreEnvironmentBean.objectStoreDir", "target/transactions");
        System.setProperty("com.arjuna.ats.arjuna.objectstore.objectStoreDir", "target/transactions");
        System.setProperty("CoordinatorEnvironmentBean.transactionStatusManagerEnable", "false");
    }

    private static final TransactionManager JTA = com.arjuna.ats.jta.TransactionManager.transactionManager();

    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final long id = Backends.newRow("Item", "old");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitCountsAndARollbackDoesNot(boolean stateless) throws Exception {
        App container = container(Backends.CLUSTER.uri());
        assertOthersRead("old");

        JTA.begin();
        rename(container, stateless, "dirty");
        JTA.rollback();
        assertOthersRead("old");

        JTA.begin();
        rename(container, stateless, "new");
        assertOthersRead("old");
        JTA.commit();
        assertOthersRead("new");
    }

    @Test
    void whatATransactionHasReadIsCached() throws Exception {
        App container = container(Backends.CLUSTER.uri());

        JTA.begin();
        container.factory.inSession(
                session -> assertThat(nameOf(id).apply(session)).isEqualTo("old"));
        JTA.commit();

        assertThat(container.factory.getCache().containsEntity(Model.Item.class, id))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLockThatFailsRollsBack(boolean stateless) throws Exception {
        RedisServer redis = fleet.own(RedisServer.start());
        App container = container(redis.uri());
        JTA.begin();
        rename(container, stateless, "new");
        redis.kill();

        assertThatThrownBy(JTA::commit).isInstanceOf(RollbackException.class);

        assertOthersRead("old");
    }

    private void rename(App app, boolean stateless, String name) {
        if (stateless) {
            app.factory.inStatelessSession(session -> session.update(new Model.Item(id, name)));
        } else {
            app.factory.inSession(session -> {
                session.find(Model.Item.class, id).name = name;
                session.flush();
            });
        }
    }

    private void assertOthersRead(String name) {
        assertAllRead(name, nameOf(id), fleet.b());
        assertAllRead(name, queriedNameOf("Item", id), fleet.b());
    }

    private App container(URI redis) throws SQLException {
        AgroalDataSource pool = fleet.own(AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                .connectionPoolConfiguration(settings -> settings.maxSize(2)
                        .transactionIntegration(
                                new NarayanaTransactionIntegration(JTA, new TransactionSynchronizationRegistryImple()))
                        .connectionFactoryConfiguration(driver -> driver.jdbcUrl(Backends.POSTGRES.jdbcUrl())))));
        return fleet.own(App.with(redis, "hibernate.transaction.coordinator_class=jta")
                .set("hibernate.connection.datasource", pool)
                .start());
    }
}
