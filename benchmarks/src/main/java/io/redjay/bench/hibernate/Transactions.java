package io.redjay.bench.hibernate;

import static java.util.Objects.requireNonNull;

import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.hibernate.Session;

/** Each operation is one transaction in a session of its own. */
public final class Transactions {
    private final Shop shop;
    private final boolean caches;
    private final int threads;

    public Transactions(SecondLevelCache cache, Stage stage) {
        this.shop = new Shop(cache, stage);
        this.caches = cache != SecondLevelCache.NONE;
        this.threads = stage.threads();
    }

    public Workload find(int count) {
        return warm(Shop.WARM_ROWS, (session, first) -> {
            for (int next = 0; next < count; next++) {
                find(session, (first + next * 199L) % Shop.WARM_ROWS);
            }
        });
    }

    public Workload query() {
        return warm(Shop.WARM_ROWS / Shop.PER_CATEGORY, (session, category) -> {
            List<Product> products = session.createSelectionQuery(
                            "from Product where category = :category order by id", Product.class)
                    .setParameter("category", category)
                    .setCacheable(true)
                    .getResultList();
            Workload.check(
                    products.size() == Shop.PER_CATEGORY && products.get(0).category == category, "wrong products");
        });
    }

    /** Each thread has rows of its own, and checks that it finds what it last wrote. */
    public Workload findAndUpdate() {
        int own = Shop.WARM_ROWS / threads;
        long[] stock = new long[Shop.WARM_ROWS];
        for (int id = 0; id < stock.length; id++) {
            long row = id;
            stock[id] = shop.factory.fromTransaction(session -> find(session, row).stock);
        }
        return thread -> {
            SplittableRandom random = new SplittableRandom(thread);
            return n -> shop.factory.fromTransaction(session -> {
                int id = thread * own + random.nextInt(own);
                Product product = find(session, id);
                Workload.check(product.stock++ == stock[id]++, "a stale product");
                return product;
            });
        };
    }

    /** No row is read twice. */
    public Workload coldFind() {
        AtomicLong next = new AtomicLong(Shop.WARM_ROWS);
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                return n -> shop.factory.fromTransaction(session -> find(session, next.getAndIncrement()));
            }

            // These reads follow the fills that nobody has waited for, on every primary.
            @Override
            public void drain() {
                for (long id = next.get() - 10; caches && id < next.get(); id++) {
                    shop.factory.getCache().containsEntity(Product.class, id);
                }
            }
        };
    }

    private Workload warm(int choices, BiConsumer<Session, Integer> read) {
        // Hibernate's own access classes take no put in the millisecond in which their region was made.
        for (int pass = 0; pass < 3; pass++) {
            IntStream.range(0, choices).forEach(choice -> shop.factory.inTransaction(s -> read.accept(s, choice)));
        }
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                SplittableRandom random = new SplittableRandom(thread);
                return n -> shop.factory.fromTransaction(session -> {
                    read.accept(session, random.nextInt(choices));
                    return session;
                });
            }

            @Override
            public void beforeBurst() {
                shop.statements.reset();
            }

            @Override
            public void afterBurst() {
                Workload.check(caches == (shop.statements.sum() == 0), "a warm cache ran SQL, or no cache ran none");
            }
        };
    }

    private static Product find(Session session, long id) {
        Product product = session.find(Product.class, id);
        Workload.check(product != null && product.id == id && !product.name.isEmpty(), "a wrong product");
        return requireNonNull(product);
    }
}
