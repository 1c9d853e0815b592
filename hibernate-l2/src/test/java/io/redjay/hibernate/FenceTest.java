package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A reader whose invalidations are held up on their way, and a writer that is not. */
class FenceTest {
    private static final String[] PATIENT = {"redjay.timeout=1m", "redjay.max-staleness=1m"};

    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final RedisServer redis = fleet.own(RedisServer.start());
    private final FaultProxy network = fleet.own(FaultProxy.to(redis));
    private final App writer = fleet.start(redis.uri());

    @Test
    void aTransactionWaitsForTheInvalidationsOfFinishedCommits() throws Exception {
        App reader = fleet.start(network.uri(), PATIENT);
        long id = Backends.newRow("Item", "old");
        for (Function<Session, String> read : List.of(nameOf(id), queriedNameOf("Item", id))) {
            String next = reader.warm(read) + " again";
            network.holdReplies();
            writer.rename(id, next);

            Future<String> seen = fleet.inBackground(() -> reader.read(read));
            await().pollInterval(Duration.ofMillis(5)).until(() -> seen.isDone() || isWaitingForRedis());
            network.resume();

            assertThat(seen.get()).isEqualTo(next);
        }
    }

    @Test
    void eachTransactionOfASessionFencesAnew() throws Exception {
        App reader = fleet.start(network.uri(), PATIENT);
        long id = Backends.newRow("Item", "old");
        reader.warm(nameOf(id));
        try (Session session = reader.begin()) {
            assertThat(nameOf(id).apply(session)).isEqualTo("old");
            session.getTransaction().commit();
            session.clear();
            network.holdReplies();
            writer.rename(id, "new");

            session.beginTransaction();
            Future<String> seen = fleet.inBackground(() -> nameOf(id).apply(session));
            await().pollInterval(Duration.ofMillis(5)).until(() -> seen.isDone() || isWaitingForRedis());
            network.resume();

            assertThat(seen.get()).isEqualTo("new");
            session.getTransaction().commit();
        }
    }

    @Test
    void withoutTheFenceAHitNeedsNoAnswer() throws Exception {
        App reader = fleet.start(network.uri(), PATIENT[0], PATIENT[1], "redjay.caches.items.transaction-fence=false");
        long item = Backends.newRow("Item", "old");
        long country = Backends.newRow("Country", "Peru");
        long banner = Backends.newRow("Banner", "Sale");
        Function<Session, String> all = session -> nameOf(item).apply(session)
                + session.find(Model.Country.class, country).name
                + session.find(Model.Banner.class, banner).name;
        reader.warm(nameOf(item));
        reader.warm(session -> session.find(Model.Country.class, country));
        reader.warm(all);
        network.holdReplies();
        writer.rename(item, "new");

        assertThat(fleet.inBackground(() -> reader.read(all)).get(20, TimeUnit.SECONDS))
                .isEqualTo("oldPeruSale");

        network.resume();
        await().until(() -> reader.read(all).equals("newPeruSale"));
    }

    @Test
    void withoutTheFenceAJvmStillReadsItsOwnWrites() {
        App own = fleet.start(redis.uri(), "redjay.defaults.transaction-fence=false");
        long id = Backends.newRow("Item", "0");
        for (int round = 1; round <= 200; round++) {
            own.read(nameOf(id));
            own.rename(id, "" + round);
            assertThat(own.read(nameOf(id))).isEqualTo("" + round);
        }
    }

    @Test
    void whatIsBuiltFromAnUnfencedHitCountsAsThatOld() {
        App reader = fleet.start(redis.uri(), PATIENT[1], "redjay.defaults.transaction-fence=false");
        Model.Customer customer = NaturalIdTest.newCustomer(writer);
        reader.warm(session -> session.find(Model.Customer.class, customer.id));
        Backends.lose(redis, "*natural-id*" + customer.email);
        reader.factory.getCache().containsEntity(Model.Customer.class, Backends.newId());

        reader.read(session -> session.find(Model.Customer.class, customer.id));

        assertThat(reader.statementsOf(() -> reader.read(NaturalIdTest.idOf(customer.email))))
                .isOne();
    }

    /** Whether some thread has sent a fence, and waits for its answer. */
    private static boolean isWaitingForRedis() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getMethodName().equals("catchUp"));
    }
}
