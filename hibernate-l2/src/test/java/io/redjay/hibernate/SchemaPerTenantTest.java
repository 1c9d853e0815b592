package io.redjay.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.Session;
import org.hibernate.engine.jdbc.connections.spi.MultiTenantConnectionProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SchemaPerTenantTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App.Builder builder = App.with(Backends.CLUSTER.uri())
            .entities(List.of(Model.Banner.class))
            .set("hibernate.multi_tenant_connection_provider", new Schemas());

    @Test
    void theDatabaseMustBeNamed() {
        assertThatThrownBy(builder::start).hasStackTraceContaining(RedjayRegionFactory.DATABASE);
    }

    @Test
    void eachTenantHasItsOwnRowUnderOneId() {
        for (String tenant : List.of("east", "west")) {
            Backends.sql("create schema %1$s; create table %1$s.Banner as select 1::bigint as id, '%1$s' as name"
                    .formatted(tenant));
        }
        App app = fleet.own(builder.set(RedjayRegionFactory.DATABASE, "tenants").start());
        BiFunction<String, Function<Model.Banner, String>, String> as = (tenant, work) -> {
            Session session =
                    app.factory.withOptions().tenantIdentifier((Object) tenant).openSession();
            session.beginTransaction();
            String name = work.apply(session.find(Model.Banner.class, 1L));
            App.commit(session);
            return name;
        };
        Supplier<String> both =
                () -> as.apply("east", banner -> banner.name) + " " + as.apply("west", banner -> banner.name);
        assertThat(both.get()).isEqualTo("east west");
        assertThat(app.statementsOf(() -> assertThat(both.get()).isEqualTo("east west")))
                .isZero();

        assertThat(as.apply("east", banner -> banner.name = "new")).isEqualTo("new");

        assertThat(app.statementsOf(() -> assertThat(both.get()).isEqualTo("new west")))
                .isOne();
    }

    private static final class Schemas implements MultiTenantConnectionProvider<String> {
        @Override
        public Connection getAnyConnection() throws SQLException {
            return getConnection("public");
        }

        @Override
        public void releaseAnyConnection(Connection connection) throws SQLException {
            connection.close();
        }

        @Override
        public Connection getConnection(String tenant) throws SQLException {
            return DriverManager.getConnection(Backends.POSTGRES.jdbcUrl() + "&currentSchema=" + tenant);
        }

        @Override
        public void releaseConnection(String tenant, Connection connection) throws SQLException {
            connection.close();
        }

        @Override
        public boolean supportsAggressiveRelease() {
            return false;
        }

        @Override
        public boolean isUnwrappableAs(Class<?> type) {
            return false;
        }

        @Override
        public <T> T unwrap(Class<T> type) {
            throw new UnsupportedOperationException();
        }
    }
}
