package io.redjay.tck.consumers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.RedjayCacheManager;
import io.redjay.tck.SharedCluster;
import io.redjay.testkit.RedisCluster;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.cache.jcache.internal.JCacheRegionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Two applications on one database, with Hibernate's own JCache region factory. */
@ExtendWith(SharedCluster.class)
class HibernateJCacheTest {
    @Entity(name = "Book")
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = "books")
    static class Book {
        @Id
        long id;

        String title;
    }

    private final String database = "jdbc:h2:mem:" + UUID.randomUUID();

    @AutoClose
    private SessionFactory one;

    @AutoClose
    private SessionFactory other;

    @BeforeEach
    void startApplications(RedisCluster cluster, @TempDir Path directory) throws IOException {
        cluster.flushAll();
        Path settings = Files.writeString(directory.resolve("cache.conf"), """
                redjay.uri = "%s"
                redjay.caches {
                  books { ttl = 1h }
                  default-query-results-region { ttl = 1h }
                  default-update-timestamps-region {}
                }
                """.formatted(cluster.uri()));
        // A provider has one manager for each URI, so the other application needs its own copy of the file.
        one = start(settings, "create");
        other = start(Files.copy(settings, directory.resolve("copy.conf")), "none");
        add(1, "Emma");
    }

    @Test
    void anEntityThatOneStoredIsAHitForTheOther() {
        assertThat(titleOfFirst(other)).isEqualTo("Emma");

        assertThat(other.getStatistics().getSecondLevelCacheHitCount()).isOne();
        assertThat(other.getStatistics().getPrepareStatementCount()).isZero();
    }

    @Test
    void anUpdateReachesTheOtherThroughTheCache() {
        titleOfFirst(other);

        one.inTransaction(session -> session.find(Book.class, 1L).title = "Persuasion");
        fence(other);

        assertThat(titleOfFirst(other)).isEqualTo("Persuasion");
        assertThat(other.getStatistics().getSecondLevelCacheHitCount()).isEqualTo(2);
    }

    @Test
    void anEvictedRegionIsReadFromTheDatabaseAgain() {
        titleOfFirst(other);

        one.getCache().evictEntityData(Book.class);
        fence(other);

        assertThat(titleOfFirst(other)).isEqualTo("Emma");
        assertThat(other.getStatistics().getEntityLoadCount()).isOne();
    }

    @Test
    void aCachedQueryServesBothUntilItsTableChanges() {
        assertThat(titles(one)).containsExactly("Emma");
        assertThat(titles(other)).containsExactly("Emma");
        assertThat(other.getStatistics().getQueryCacheHitCount()).isOne();
        assertThat(other.getStatistics().getPrepareStatementCount()).isZero();

        add(2, "Persuasion");
        fence(other);

        assertThat(titles(other)).containsExactly("Emma", "Persuasion");
        assertThat(other.getStatistics().getQueryCacheMissCount()).isOne();
    }

    private void add(long id, String title) {
        Book book = new Book();
        book.id = id;
        book.title = title;
        one.inTransaction(session -> session.persist(book));
        // Hibernate trusts a cached item only in sessions that begin in a later millisecond.
        long addedAt = System.currentTimeMillis();
        await().until(() -> System.currentTimeMillis() > addedAt);
    }

    private static String titleOfFirst(SessionFactory application) {
        return application.fromTransaction(session -> session.find(Book.class, 1L).title);
    }

    private static List<String> titles(SessionFactory application) {
        return application.fromTransaction(session -> session
                .createSelectionQuery("from Book where id > :least order by id", Book.class)
                .setParameter("least", 0L)
                .setCacheable(true)
                .getResultList()
                .stream()
                .map(book -> book.title)
                .toList());
    }

    private static void fence(SessionFactory application) {
        var regions =
                application.unwrap(SessionFactoryImplementor.class).getCache().getRegionFactory();
        ((JCacheRegionFactory) regions)
                .getCacheManager()
                .unwrap(RedjayCacheManager.class)
                .fence();
    }

    private SessionFactory start(Path settings, String schemaAction) {
        return new Configuration()
                .addAnnotatedClass(Book.class)
                .setProperty("hibernate.connection.url", database)
                .setProperty("hibernate.hbm2ddl.auto", schemaAction)
                .setProperty("hibernate.generate_statistics", "true")
                .setProperty("hibernate.cache.use_query_cache", "true")
                .setProperty("hibernate.cache.region.factory_class", "jcache")
                .setProperty("hibernate.javax.cache.uri", settings.toUri().toString())
                // So every region has to come from the settings file.
                .setProperty("hibernate.javax.cache.missing_cache_strategy", "fail")
                .buildSessionFactory();
    }
}
