package shop;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.util.Map;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;

/** Changes a product through one factory, while another has it in its cache. */
public final class Main {
    public static void main(String[] arguments) {
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
        Map<String, Object> settings = Map.of("jakarta.persistence.nonJtaDataSource", database);

        try (EntityManagerFactory writer = Persistence.createEntityManagerFactory("shop", settings);
                EntityManagerFactory reader = Persistence.createEntityManagerFactory("shop", settings)) {
            writer.runInTransaction(entities -> entities.persist(new Product(1, "Teapot")));
            readUntilCached(reader, "Teapot");
            writer.runInTransaction(entities -> entities.find(Product.class, 1L).name = "Kettle");
            readUntilCached(reader, "Kettle");
        }
    }

    /** What a transaction has loaded reaches the cache a moment after its commit. */
    private static void readUntilCached(EntityManagerFactory factory, String expected) {
        Statistics statistics = factory.unwrap(SessionFactory.class).getStatistics();
        statistics.setStatisticsEnabled(true);
        statistics.clear();
        for (int reads = 0; reads < 1000; reads++) {
            String name = factory.callInTransaction(entities -> entities.find(Product.class, 1L).name);
            if (!name.equals(expected)) {
                throw new IllegalStateException("Stored " + expected + ", but found " + name);
            }
            if (statistics.getSecondLevelCacheHitCount() > 0) {
                System.out.println("Found " + name + " in the cache");
                return;
            }
        }
        throw new IllegalStateException("Every read went to the database");
    }
}
