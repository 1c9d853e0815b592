package io.redjay.bench.hibernate;

import com.zaxxer.hikari.HikariDataSource;
import io.redjay.bench.measure.Stage;
import io.redjay.testkit.PostgresServer;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.resource.jdbc.spi.StatementInspector;

/** A session factory on a table of products. Each contender's JVM has a PostgreSQL of its own, idle between its turns. */
final class Shop {
    static final int WARM_ROWS = 2000;
    static final int ROWS = 1_000_000;
    static final int PER_CATEGORY = 20;

    final SessionFactory factory;
    final LongAdder statements = new LongAdder();

    Shop(SecondLevelCache cache, Stage stage) {
        System.setProperty("org.jboss.logging.provider", "slf4j");
        StatementInspector counter = sql -> {
            statements.increment();
            return sql;
        };
        Configuration configuration = new Configuration().addAnnotatedClass(Product.class);
        configuration
                .getProperties()
                .putAll(Map.of(
                        "hibernate.connection.datasource",
                        Database.POOL,
                        "hibernate.connection.provider_disables_autocommit",
                        true,
                        "hibernate.session_factory.statement_inspector",
                        counter,
                        "hibernate.cache.use_query_cache",
                        true,
                        "hibernate.cache.region_prefix",
                        stage.namespace()));
        configuration.getProperties().putAll(cache.settings(stage));
        factory = stage.own(configuration.buildSessionFactory());
    }

    private static final class Database {
        static final HikariDataSource POOL = new HikariDataSource();

        static {
            PostgresServer server = PostgresServer.start("-c", "autovacuum=off", "-c", "shared_buffers=512MB");
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            POOL.setJdbcUrl(server.jdbcUrl());
            POOL.setAutoCommit(false);
            POOL.setMaximumPoolSize(16);
            try (java.sql.Connection connection = POOL.getConnection();
                    Statement sql = connection.createStatement()) {
                sql.execute("""
                        create table Product as
                        select n::bigint as id, 0 as version, n / %d as category, 'Product ' || n as name,
                               repeat(md5(n::text), 3) as description, (n %% 9000 / 100.0)::numeric(10, 2) as price,
                               date '2020-01-01' + n %% 2000 as listed, 0::bigint as stock
                        from generate_series(0, %d) n;
                        alter table Product add primary key (id);
                        create index on Product (category);
                        analyze Product""".formatted(PER_CATEGORY, ROWS - 1));
                connection.commit();
                sql.execute("checkpoint");
            } catch (SQLException e) {
                throw new IllegalStateException("Could not fill the database", e);
            }
        }
    }
}
