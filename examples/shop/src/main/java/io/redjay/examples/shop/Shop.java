package io.redjay.examples.shop;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.util.HashMap;
import java.util.Map;
import org.hibernate.SessionFactory;

/** What both JVMs run. Nothing here knows of the cache, but for the hint on the query. */
final class Shop implements AutoCloseable {
    static final int CATEGORIES = 5;
    static final int PRODUCTS = 100;

    private final EntityManagerFactory database;

    Shop(String jdbcUrl, Map<String, String> settings) {
        // Lets Hibernate's log be configured beside Redjay's.
        System.setProperty("org.jboss.logging.provider", "slf4j");
        Map<String, String> all = new HashMap<>(settings);
        all.put("jakarta.persistence.jdbc.url", jdbcUrl);
        database = Persistence.createEntityManagerFactory("shop", all);
    }

    void stock() {
        database.runInTransaction(entities -> {
            for (long id = 0; id < CATEGORIES; id++) {
                Category category = new Category();
                category.id = id;
                entities.persist(category);
            }
            for (long id = 0; id < PRODUCTS; id++) {
                Product product = new Product();
                product.id = id;
                product.cents = 1000;
                product.category = entities.find(Category.class, id % CATEGORIES);
                product.category.products.add(product);
                entities.persist(product);
            }
        });
    }

    String page(long productId) {
        return database.callInTransaction(entities -> {
            Product product = entities.find(Product.class, productId);
            int similar = requireNonNull(product.category).getProducts().size() - 1;
            int cheapest = entities.createQuery("select min(cents) from Product", Integer.class)
                    .setHint("org.hibernate.cacheable", true)
                    .getSingleResult();
            return "product %d costs %d; %d similar; prices from %d"
                    .formatted(productId, product.cents, similar, cheapest);
        });
    }

    void setPrice(long productId, int cents) {
        database.runInTransaction(entities -> entities.find(Product.class, productId).cents = cents);
    }

    void halveAllPrices() {
        database.runInTransaction(entities ->
                entities.createQuery("update Product set cents = cents / 2").executeUpdate());
    }

    long statementsSoFar() {
        return database.unwrap(SessionFactory.class).getStatistics().getPrepareStatementCount();
    }

    @Override
    public void close() {
        database.close();
    }
}
