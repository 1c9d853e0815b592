package io.redjay.hibernate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.hibernate.CacheMode;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.boot.MetadataSources;
import org.hibernate.boot.registry.StandardServiceRegistry;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.resource.jdbc.spi.StatementInspector;

/** One JVM's worth of Hibernate: a session factory with connections and a near cache of its own. */
final class App implements AutoCloseable {
    static final String[] NO_CACHE = {
        "hibernate.cache.use_second_level_cache=false", "hibernate.cache.use_query_cache=false"
    };

    final SessionFactory factory;
    private final AtomicLong statements;

    private App(SessionFactory factory, AtomicLong statements) {
        this.factory = factory;
        this.statements = statements;
    }

    /** Each setting is {@code name=value}. */
    static Builder with(URI redis, String... settings) {
        return new Builder(redis, settings);
    }

    static final class Builder {
        private final Map<String, Object> settings = new HashMap<>(Map.of(
                "hibernate.cache.region.factory_class", "redjay",
                "hibernate.cache.use_query_cache", "true",
                "hibernate.generate_statistics", "true",
                "hibernate.connection.pool_size", "8"));
        private List<Class<?>> entities = Model.ENTITIES;
        private String mapping;

        private Builder(URI redis, String... given) {
            if (redis != null) {
                settings.put("redjay.uri", redis.toString());
            }
            for (String setting : given) {
                String[] parts = setting.split("=", 2);
                settings.put(parts[0], parts[1]);
            }
        }

        Builder set(String name, Object value) {
            settings.put(name, value);
            return this;
        }

        Builder entities(List<Class<?>> classes) {
            entities = classes;
            return this;
        }

        Builder mapping(String xml) {
            mapping = xml;
            return this;
        }

        App start() {
            return start(Backends.POSTGRES.jdbcUrl());
        }

        App start(String jdbcUrl) {
            AtomicLong statements = new AtomicLong();
            StatementInspector counter = sql -> {
                statements.incrementAndGet();
                return sql;
            };
            StandardServiceRegistry registry = new StandardServiceRegistryBuilder()
                    .applySetting("hibernate.connection.url", jdbcUrl)
                    .applySetting("hibernate.session_factory.statement_inspector", counter)
                    .applySettings(settings)
                    .build();
            try {
                MetadataSources sources = new MetadataSources(registry);
                entities.forEach(sources::addAnnotatedClass);
                if (mapping != null) {
                    sources.addInputStream(new ByteArrayInputStream(mapping.getBytes(UTF_8)));
                }
                return new App(sources.buildMetadata().buildSessionFactory(), statements);
            } catch (RuntimeException e) {
                registry.close();
                throw e;
            }
        }
    }

    <T> T read(Function<Session, T> work) {
        return factory.fromTransaction(work);
    }

    void write(Consumer<Session> work) {
        factory.inTransaction(work);
    }

    /** A session whose transaction has begun, for the test to go on with later. */
    Session begin() {
        Session session = factory.openSession();
        session.beginTransaction();
        return session;
    }

    static void commit(Session session) {
        try (session) {
            session.getTransaction().commit();
        }
    }

    long statementsOf(Runnable work) {
        long before = statements.get();
        work.run();
        return statements.get() - before;
    }

    /** Reads until that takes no SQL, which also leaves the data in the near cache. */
    <T> T warm(Function<Session, T> work) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .alias("a read without SQL")
                .until(() -> statementsOf(() -> read(work)) == 0);
        return read(work);
    }

    void rename(long item, String name) {
        write(session -> session.find(Model.Item.class, item).name = name);
    }

    /** Leaves no value in the cache, so that only the protocol stands in the way of a late fill. */
    void renameWithoutPut(long item, String name) {
        write(session -> {
            session.setCacheMode(CacheMode.IGNORE);
            session.find(Model.Item.class, item).name = name;
        });
    }

    void execute(String hql) {
        write(session -> session.createMutationQuery(hql).executeUpdate());
    }

    static Function<Session, String> nameOf(long item) {
        return session -> session.find(Model.Item.class, item).name;
    }

    static Function<Session, String> queriedNameOf(String entity, long id) {
        return session -> session.createSelectionQuery("select name from " + entity + " where id = :id", String.class)
                .setParameter("id", id)
                .setCacheable(true)
                .getSingleResultOrNull();
    }

    @Override
    public void close() {
        factory.close();
    }
}
