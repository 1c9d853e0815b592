package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Counts how often a server reads from its clients. */
class RoundTripsTest {
    private static final int TRIES = 7;
    private static final Pattern READS = Pattern.compile("total_reads_processed:(\\d+)");
    private static final RedisServer REDIS = RedisServer.start();

    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App app = fleet.start(REDIS.uri());

    @org.junit.jupiter.api.AfterAll
    static void stopRedis() {
        REDIS.close();
    }

    @Test
    void aWarmTransactionFencesOnceWhateverItReads() {
        List<Long> items = newItems(10);
        Function<Session, Object> read = session -> List.of(
                items.stream().map(id -> nameOf(id).apply(session)).toList(),
                App.queriedNameOf("Item", items.get(0)).apply(session));

        assertThat(roundTrips(() -> app.warm(read), () -> app.read(read))).isLessThanOrEqualTo(1);
    }

    @Test
    void aCommitTakesTwoHoweverManyEntitiesChange() {
        List<Long> items = newItems(10);
        Function<Session, List<Model.Item>> find = session ->
                items.stream().map(id -> session.find(Model.Item.class, id)).toList();

        assertThat(roundTrips(
                        () -> app.warm(find),
                        () -> app.write(session -> find.apply(session).forEach(item -> item.name += "."))))
                .isLessThanOrEqualTo(1 + 2);
    }

    @Test
    void aFillIsNotWaitedFor() throws Exception {
        FaultProxy network = fleet.own(FaultProxy.to(REDIS));
        App patient = fleet.start(network.uri(), "redjay.timeout=1m");
        long id = Fleet.fillableItem(patient, REDIS);
        Session session = patient.begin();
        assertThat(nameOf(id).apply(session)).isEqualTo("old");
        network.holdReplies();

        fleet.inBackground(Executors.callable(() -> App.commit(session))).get(20, TimeUnit.SECONDS);

        network.resume();
        assertThat(patient.factory.getCache().containsEntity(Model.Item.class, id))
                .isTrue();
    }

    @Test
    void evictingARegionTouchesNoEntry() {
        List<Long> items = newItems(100);
        app.warm(session -> items.stream().map(id -> nameOf(id).apply(session)).toList());
        int entries = Backends.keys(REDIS, "*Item:*#l:*").size();

        app.execute("update Item set name = 'new' where id = " + items.get(0));

        assertThat(Backends.keys(REDIS, "*Item:*#l:*")).hasSize(entries);
        assertThat(app.read(nameOf(items.get(0)))).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"collection", "FULL", "SHALLOW", "without near cache"})
    void aColdJvmLoadsAHundredEntitiesAndTheirMakersInAFewRoundTrips(String through) {
        List<Long> items = newItems(100);
        long first = items.get(0);
        String ours = " from Item where id between " + first + " and " + items.get(99);
        Backends.sql("insert into Maker select id" + ours + "; update Item set maker_id = id where id in (select id"
                + ours + "); insert into Basket values (" + first + "); insert into Basket_Item select " + first
                + ", id" + ours);
        boolean query = through.equals("FULL") || through.equals("SHALLOW");
        String setting = query
                ? "hibernate.cache.query_cache_layout=" + through
                : "redjay.defaults.near-cache.enabled=" + through.equals("collection");
        Function<Session, Long> read = session -> (query
                        ? session.createSelectionQuery(ours, Model.Item.class)
                                .setCacheable(true)
                                .getResultList()
                        : session.find(Model.Basket.class, first).items)
                .stream().filter(item -> item.maker != null).count();
        fleet.start(REDIS.uri(), setting).warm(read);
        App cold = fleet.start(REDIS.uri(), setting);

        long before = reads();
        long statements = cold.statementsOf(() -> assertThat(cold.read(read)).isEqualTo(100));

        assertThat(statements).isZero();
        // A long pipeline arrives in several reads, and heartbeats come in between.
        assertThat(reads() - before).isLessThan(50);
    }

    private static List<Long> newItems(int count) {
        List<Long> ids = Stream.generate(Backends::newId).limit(count).toList();
        Backends.sql("insert into Item (id, name) select n, 'old' from generate_series(%d, %d) n"
                .formatted(ids.get(0), ids.get(count - 1)));
        return ids;
    }

    /** The fewest in several tries, since a heartbeat may fall into any one. */
    private static long roundTrips(Runnable prepare, Runnable work) {
        long fewest = Long.MAX_VALUE;
        try (Jedis jedis = REDIS.connect()) {
            for (int i = 0; i < TRIES; i++) {
                prepare.run();
                long before = reads(jedis);
                work.run();
                fewest = Math.min(fewest, reads(jedis) - before - 1);
            }
        }
        return fewest;
    }

    private static long reads() {
        try (Jedis jedis = REDIS.connect()) {
            return reads(jedis);
        }
    }

    private static long reads(Jedis jedis) {
        return Long.parseLong(READS.matcher(jedis.info("stats"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
