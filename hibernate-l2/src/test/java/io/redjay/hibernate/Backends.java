package io.redjay.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.testkit.PostgresServer;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import redis.clients.jedis.Jedis;

/** The servers that tests share. A test that harms a server starts its own. */
final class Backends {
    static final PostgresServer POSTGRES = PostgresServer.start("-c", "max_connections=200");
    static final RedisCluster CLUSTER = RedisCluster.start(3);

    private static final AtomicLong IDS = new AtomicLong(1000);

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(POSTGRES::close));
        List<Class<?>> all = new ArrayList<>(Model.ENTITIES);
        all.add(Model.Letter.class);
        App.with(null, App.NO_CACHE)
                .set("hibernate.hbm2ddl.auto", "create-only")
                .entities(all)
                .start(POSTGRES.jdbcUrl())
                .close();
    }

    private Backends() {}

    static long newId() {
        return IDS.incrementAndGet();
    }

    /** Behind Hibernate's back. */
    static void sql(String statement) {
        try (java.sql.Connection connection = DriverManager.getConnection(POSTGRES.jdbcUrl());
                Statement runner = connection.createStatement()) {
            runner.execute(statement);
        } catch (SQLException e) {
            throw new AssertionError(statement, e);
        }
    }

    /** A row that no cache has seen. */
    static long newRow(String table, String name) {
        long id = newId();
        sql("insert into %s (id, name) values (%d, '%s')".formatted(table, id, name));
        return id;
    }

    static List<String> keys(RedisDeployment redis, String pattern) {
        List<String> keys = new ArrayList<>();
        for (RedisServer primary : redis.primaries()) {
            try (Jedis jedis = primary.connect()) {
                keys.addAll(jedis.keys(pattern));
            }
        }
        return keys;
    }

    /** As an eviction would. There must be something to lose. */
    static void lose(RedisDeployment redis, String pattern) {
        List<String> keys = keys(redis, pattern);
        assertThat(keys).as(pattern).isNotEmpty();
        for (RedisServer primary : redis.primaries()) {
            try (Jedis jedis = primary.connect()) {
                jedis.keys(pattern).forEach(jedis::del);
            }
        }
    }

    static String entryOf(Class<?> entity, long id) {
        return "*/entity/" + entity.getName() + ":*}#l:" + id;
    }
}
