package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Backends.CLUSTER;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.RedjayCachingProvider;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.cache.CacheManager;
import org.hibernate.Cache;
import org.hibernate.CacheMode;
import org.hibernate.Session;
import org.hibernate.query.NativeQuery;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Hibernate's own switches, and Redjay's settings. */
class FitTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final App a = fleet.a();
    private final App b = fleet.b();
    private final long id = Backends.newRow("Item", "old");

    @Test
    void onAnEmptyServerTheSecondReadIsAHitAndIsCounted() {
        App app = fleet.start(fleet.own(RedisServer.start()).uri());
        Statistics statistics = app.factory.getStatistics();

        for (int round = 0; round < 3; round++) {
            app.read(nameOf(id));
            app.read(queriedNameOf("Item", id));
        }

        assertThat(statistics.getPrepareStatementCount()).isEqualTo(2);
        assertThat(statistics.getDomainDataRegionStatistics("items"))
                .extracting("missCount", "putCount", "hitCount")
                .containsExactly(1L, 1L, 2L);
        assertThat(statistics)
                .extracting("queryCacheMissCount", "queryCachePutCount", "queryCacheHitCount")
                .containsExactly(1L, 1L, 2L);
    }

    @Test
    void aTransactionFindsWhatItHasReadItself() {
        a.warm(queriedNameOf("Item", Backends.newRow("Item", "other")));

        assertThat(a.statementsOf(() -> a.write(session -> {
                    for (int round = 0; round < 3; round++) {
                        assertThat(queriedNameOf("Item", id).apply(session)).isEqualTo("old");
                    }
                })))
                .isOne();
    }

    @Test
    void anEvictionAlsoVoidsWhatTheTransactionHasRead() {
        long item = Fleet.fillableItem(a, CLUSTER);
        a.write(session -> {
            assertThat(nameOf(item).apply(session)).isEqualTo("old");
            Backends.sql("update Item set name = 'new' where id = " + item);
            a.factory.getCache().evictEntityData(Model.Item.class, item);
            session.clear();

            assertThat(nameOf(item).apply(session)).isEqualTo("new");
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRefreshReachesEveryJvm(boolean inTransaction) {
        assertAllRead("old", nameOf(id), a, b);
        Backends.sql("update Item set name = 'new' where id = " + id);
        Consumer<Session> refresh = session -> session.refresh(session.find(Model.Item.class, id));

        if (inTransaction) {
            a.write(refresh);
        } else {
            a.factory.inSession(refresh);
        }

        assertAllRead("new", nameOf(id), b, a);
    }

    @Test
    void readsOutsideATransactionFillToo() {
        long item = Fleet.fillableItem(a, CLUSTER);

        try (Session session = a.factory.openSession()) {
            assertThat(nameOf(item).apply(session)).isEqualTo("old");
        }

        assertThat(a.factory.getCache().containsEntity(Model.Item.class, item)).isTrue();
    }

    static Stream<Named<BiConsumer<Cache, Long>>> evictions() {
        return Stream.of(
                Named.of("entry", (cache, id) -> cache.evictEntityData(Model.Item.class, id)),
                Named.of("entity", (cache, id) -> cache.evictEntityData(Model.Item.class)),
                Named.of("region", (cache, id) -> cache.evictRegion("items")),
                Named.of("all", (cache, id) -> cache.evictAllRegions()));
    }

    @ParameterizedTest
    @MethodSource("evictions")
    void anEvictionReachesEveryJvm(BiConsumer<Cache, Long> evict) {
        assertAllRead("old", nameOf(id), a, b);
        Backends.sql("update Item set name = 'new' where id = " + id);
        assertThat(b.factory.getCache().containsEntity(Model.Item.class, id)).isTrue();

        evict.accept(a.factory.getCache(), id);

        assertThat(b.factory.getCache().containsEntity(Model.Item.class, id)).isFalse();
        assertAllRead("new", nameOf(id), b);
    }

    @Test
    void queriesAndCollectionsCanBeEvicted() {
        Backends.sql("insert into Basket values (" + id + ")");
        Function<Session, Integer> size =
                session -> session.find(Model.Basket.class, id).items.size();
        assertAllRead(0, size, a, b);
        assertAllRead("old", queriedNameOf("Item", id), a, b);
        Backends.sql("insert into Basket_Item values (%d, %d); update Item set name = 'new' where id = %d"
                .formatted(id, id, id));

        a.factory.getCache().evictCollectionData(Model.Basket.class.getName() + ".items", id);
        a.factory.getCache().evictQueryRegions();

        assertAllRead(1, size, b);
        assertAllRead("new", queriedNameOf("Item", id), a, b);
    }

    @Test
    void anEvictionOfAllQueriesReachesARegionThatThisJvmHasNotUsed() {
        Function<Session, String> name =
                session -> session.createSelectionQuery("select name from Item where id = " + id, String.class)
                        .setCacheable(true)
                        .setCacheRegion("only-in-b")
                        .getSingleResult();
        assertAllRead("old", name, b);
        Backends.sql("update Item set name = 'new' where id = " + id);

        a.factory.getCache().evictQueryRegions();

        assertAllRead("new", name, b);
    }

    @ParameterizedTest(name = "the table is named: {0}")
    @ValueSource(booleans = {false, true})
    void nativeSqlReachesACollectionOfValuesAndQueriesOfItsTable(boolean named) {
        Backends.sql("insert into Basket values (" + id + ")");
        Function<Session, Integer> size =
                session -> session.find(Model.Basket.class, id).remarks.size();
        Function<Session, Long> count = session -> session.createNativeQuery(
                        "select count(*) from Basket_remarks where Basket_id = " + id, Long.class)
                .addSynchronizedQuerySpace("Basket_remarks")
                .setCacheable(true)
                .getSingleResult();
        assertAllRead(0, size, a, b);
        assertAllRead(0L, count, a, b);

        a.write(session -> {
            NativeQuery<?> insert = (NativeQuery<?>) session.createNativeMutationQuery(
                    "insert into Basket_remarks (Basket_id, remarks_KEY, remarks) values (" + id + ", 'gift', 'yes')");
            if (named) {
                insert.addSynchronizedQuerySpace("Basket_remarks");
            }
            insert.executeUpdate();
        });

        assertAllRead(1, size, a, b);
        assertAllRead(1L, count, a, b);
    }

    @Test
    void cacheModesAreHonoured() {
        long item = Fleet.fillableItem(a, CLUSTER);
        assertThat(readIn(CacheMode.GET, item) + readIn(CacheMode.IGNORE, item)).isEqualTo("oldold");
        assertThat(a.factory.getCache().containsEntity(Model.Item.class, item)).isFalse();

        readIn(CacheMode.PUT, item);
        assertThat(a.factory.getCache().containsEntity(Model.Item.class, item)).isTrue();
        Backends.sql("update Item set name = 'new' where id = " + item);
        assertThat(readIn(CacheMode.IGNORE, item) + readIn(CacheMode.GET, item)).isEqualTo("newold");

        assertThat(readIn(CacheMode.REFRESH, item)).isEqualTo("new");
        assertThat(readIn(CacheMode.GET, item)).isEqualTo("new");
    }

    private String readIn(CacheMode mode, long item) {
        Map<String, Object> hints = Map.of(
                "jakarta.persistence.cache.retrieveMode", mode.getJpaRetrieveMode(),
                "jakarta.persistence.cache.storeMode", mode.getJpaStoreMode());
        return a.read(session -> session.find(Model.Item.class, item, hints).name);
    }

    @Test
    void entriesLiveAnHourUnlessTheirRegionSaysOtherwiseAndTablesForEver() {
        RedisServer redis = fleet.own(RedisServer.start());
        App app = fleet.start(
                redis.uri(),
                "redjay.caches.items.ttl=10m",
                "redjay.caches." + Model.Banner.class.getName() + ".ttl=none",
                "redjay.caches.default-update-timestamps-region.ttl=1s");
        long country = Backends.newRow("Country", "Peru");
        long banner = Backends.newRow("Banner", "Sale");
        app.warm(session -> List.of(
                session.find(Model.Item.class, id),
                session.find(Model.Country.class, country),
                session.find(Model.Banner.class, banner)));

        try (Jedis jedis = redis.connect()) {
            Function<String, Long> ttl =
                    pattern -> jedis.ttl(Backends.keys(redis, pattern).get(0));
            assertThat(ttl.apply(Backends.entryOf(Model.Item.class, id))).isBetween(500L, 600L);
            assertThat(ttl.apply(Backends.entryOf(Model.Country.class, country)))
                    .isBetween(3500L, 3600L);
            assertThat(ttl.apply(Backends.entryOf(Model.Banner.class, banner))).isEqualTo(-1);
            assertThat(ttl.apply("*/tables:*}Item")).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redjay.defaults.near-cache.enabled=false",
                "redjay.max-staleness=0s",
                "redjay.defaults.codec=json",
                "redjay.defaults.allowed-classes=com.example",
                "hibernate.cache.use_structured_entries=true",
                "hibernate.cache.auto_evict_collection_cache=true"
            })
    void itWorksWith(String setting) {
        App app = fleet.join(setting, "redjay.key-prefix=" + setting);
        Backends.sql("insert into Basket values (%d); insert into Basket_Item values (%d, %d)".formatted(id, id, id));
        Function<Session, String> read =
                session -> session.find(Model.Basket.class, id).items.iterator().next().name
                        + queriedNameOf("Item", id).apply(session);
        assertAllRead("oldold", read, app);

        app.rename(id, "new");

        assertAllRead("newnew", read, app);
    }

    @Test
    void anApplicationsManagerIsSharedAndLeftOpen() {
        RedisServer redis = fleet.own(RedisServer.start());
        CacheManager manager = fleet.own(new RedjayCachingProvider().getCacheManager(redis.uri(), null));
        App app = App.with(null).set(RedjayRegionFactory.CACHE_MANAGER, manager).start();
        assertAllRead("old", nameOf(id), app);
        try (Jedis jedis = redis.connect()) {
            assertThat(jedis.clientList().lines().filter(client -> client.contains("flags=t")))
                    .hasSize(1);
        }

        app.close();

        assertThat(manager.createCache("own", new io.redjay.RedjayConfiguration<>())
                        .putIfAbsent("k", "v"))
                .isTrue();
        assertThatThrownBy(() -> App.with(null, "redjay.caches.items.ttl=1m")
                        .set(RedjayRegionFactory.CACHE_MANAGER, manager)
                        .start())
                .hasStackTraceContaining("Move it to that manager");
    }

    @Test
    void whatCannotBeHonouredIsRefusedAtStartWithTheRemedy() {
        assertThatThrownBy(() -> App.with(CLUSTER.uri())
                        .entities(List.of(Model.Ledger.class))
                        .start())
                .hasStackTraceContaining("Use READ_WRITE");
        assertThatThrownBy(() -> fleet.join("hibernate.cache.use_reference_entries=true"))
                .hasStackTraceContaining("Remove the setting");
        assertThatThrownBy(() -> fleet.join("redjay.caches.items.tll=1h"))
                .hasStackTraceContaining("redjay.caches.items.ttl");
        assertThatThrownBy(() -> App.with(null)
                        .set(RedjayRegionFactory.CACHE_MANAGER, "bean")
                        .start())
                .hasStackTraceContaining("as an object");
        assertThatThrownBy(() -> fleet.join(
                        "hibernate.boot.allow_jdbc_metadata_access=false",
                        "hibernate.default_schema=public",
                        "hibernate.dialect=org.hibernate.dialect.PostgreSQLDialect"))
                .hasStackTraceContaining(RedjayRegionFactory.DATABASE);
    }

    @Test
    void theAclInTheDocsIsEnoughAndALesserOneIsRefusedAtStart() throws IOException {
        RedisServer redis = fleet.own(RedisServer.start());
        String page = Files.readString(Path.of("../docs/operations.md"));
        Matcher usual = Pattern.compile("(?s)ACL SETUSER shop (.*?)```").matcher(page);
        Matcher more = Pattern.compile("also needs `(\\+.*?)`").matcher(page);
        assertThat(usual.find() && more.find()).isTrue();
        String[] login = {"redjay.username=shop", "redjay.password=PASSWORD", "redjay.key-prefix=shop"};
        try (Jedis jedis = redis.connect()) {
            jedis.aclSetUser("shop", usual.group(1).strip().split("\\s+"));
            assertThatThrownBy(() -> fleet.start(redis.uri(), login)).hasStackTraceContaining(more.group(1));
            jedis.aclSetUser("shop", more.group(1).split(" "));
            jedis.aclLogReset();

            App app = fleet.start(redis.uri(), login);
            assertAllRead("old", nameOf(id), app);
            app.rename(id, "new");
            assertAllRead("new", queriedNameOf("Item", id), app);

            assertThat(jedis.aclLog()).isEmpty();
        }
    }
}
