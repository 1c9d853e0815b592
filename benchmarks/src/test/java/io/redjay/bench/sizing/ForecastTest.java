package io.redjay.bench.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.redjay.CacheMetrics;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cases whose answers can be worked out by hand. */
class ForecastTest {
    private static final Entries SMALL = Entries.ofStrings(Scenarios.KEY_LENGTH, 100);
    private static final Deployment ONE_SERVER = new Deployment(1, 0, 0, Duration.ofMillis(1));
    private static final long ROOM_FOR_ALL = 10_000_000_000L;

    @Test
    void theGroupsHoldEveryKeyAndAgreeWithTheHarmonicSeries() {
        List<Popularity> groups = Popularity.zipf(1_000_000_000, 1);

        assertThat(groups).hasSizeLessThan(500);
        assertThat(groups.stream().mapToLong(Popularity::keys).sum()).isEqualTo(1_000_000_000);
        assertThat(1 / groups.get(0).share()).isCloseTo(Math.log(1e9) + 0.5772, withinPercentage(0.1));
    }

    @Test
    void uniformReadsHitAsOftenAsThereIsRoom() {
        Forecast forecast = forecast(new Demand(4, 1000, 0, 10_000, 0, null), 2500);

        assertThat(forecast.hitRate()).isCloseTo(0.25, within(1e-4));
        assertThat(forecast.readNanos()).isCloseTo(750_000, withinPercentage(3));
        assertThat(forecast.commands()).isCloseTo(4 * (750 * 2 + 4), withinPercentage(0.1));
        assertThat(forecast.pushes()).isCloseTo(0, within(1e-6));
        // Redis is not told of evictions.
        assertThat(forecast.trackedCopies()).isCloseTo(40_000, withinPercentage(0.1));
    }

    @Test
    void aLoneClientMissesAfterTwoWritesInARowOrOneOfALargeValue() {
        Demand demand = new Demand(1, 1000, 0.5, 1000, 1, null);
        Forecast large = new Forecast(fleet(demand, Entries.ofStrings(16, 20_000), ONE_SERVER, 1000));

        assertThat(forecast(demand, ROOM_FOR_ALL).hitRate()).isCloseTo(0.75, within(1e-9));
        assertThat(large.hitRate()).isCloseTo(0.5, within(1e-9));
    }

    @Test
    void aWriteIsPushedOnlyToThoseWhoHaveReadSinceTheLast() {
        Forecast forecast = forecast(new Demand(10, 1000, 0.1, 1000, 0.8, null), ROOM_FOR_ALL);

        // For each of a client's reads, the nine others write once.
        assertThat(forecast.hitRate()).isCloseTo(0.5, within(0.01));
        assertThat(forecast.pushes()).isCloseTo(1000 * 10 * 0.5, withinPercentage(1));
    }

    @Test
    void skewedReadsHitMoreThanLruAndLessThanAnOracle() {
        // The shares of the 1,000 most popular keys, and Che's approximation.
        double oracle = harmonic(1000) / harmonic(100_000);
        double lru = 0.51;

        assertThat(forecast(new Demand(1, 1000, 0, 100_000, 1, null), 1000).hitRate())
                .isStrictlyBetween(lru, oracle);
    }

    @Test
    void anEntryThatIsReadNineTimesInItsLifeIsLoadedForEveryTenthRead() {
        Forecast forecast = forecast(new Demand(1, 900, 0, 100, 0, Duration.ofSeconds(1)), ROOM_FOR_ALL);

        assertThat(forecast.hitRate()).isCloseTo(0.9, within(1e-9));
        assertThat(forecast.loads()).isCloseTo(90, within(1e-6));
    }

    @Test
    void aTtlThatWritesAlwaysRenewChangesNothing() {
        Forecast forecast = forecast(new Demand(10, 1000, 0.1, 100, 0.8, Duration.ofHours(1)), ROOM_FOR_ALL);

        assertThat(forecast.hitRate()).isCloseTo(0.5, within(0.01));
    }

    @Test
    void aFullTrackingTableLimitsTheHitRate() {
        Deployment small = new Deployment(2, 0, 1000, Duration.ZERO);
        Forecast forecast = new Forecast(fleet(new Demand(1, 1000, 0, 10_000, 1, null), SMALL, small, ROOM_FOR_ALL));

        assertThat(forecast.overflowsTrackingTable()).isTrue();
        assertThat(forecast.hitRate()).isCloseTo(0.2, within(1e-4));
    }

    @Test
    void warmingUpIsCollectingNineTenthsOfTheKeys() {
        Forecast forecast = forecast(new Demand(3, 1000, 0, 50_000, 0, null), ROOM_FOR_ALL);

        assertThat(forecast.warmUpSeconds()).isCloseTo(50 * Math.log(10), withinPercentage(0.1));
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 16_000, 16_500})
    void theProviderWeighsAndKeepsEntriesAsTheModelSays(int valueLength) {
        Entries entries = Entries.ofStrings(Scenarios.KEY_LENGTH, valueLength);
        Fleet fleet = fleet(new Demand(1, 1, 0.5, 1, 0, null), entries, ONE_SERVER, 100);
        try (RedisServer redis = RedisServer.start();
                Clients clients = new Clients(fleet, redis.uri(), 0)) {
            clients.start();
            Clients.Tally tally = clients.run(300, Duration.ofMinutes(1));

            assertThat(tally.hitRate()).isCloseTo(new Forecast(fleet).hitRate(), within(0.15));
            // A read came last, though a write's push may yet take its copy.
            assertThat(clients.sum(CacheMetrics::nearBytes))
                    .isIn(entries.nearBytes(), entries.isLarge() ? 0 : entries.nearBytes());
        }
    }

    private static double harmonic(int terms) {
        return IntStream.rangeClosed(1, terms).mapToDouble(rank -> 1.0 / rank).sum();
    }

    private static Forecast forecast(Demand demand, long capacity) {
        return new Forecast(fleet(demand, SMALL, ONE_SERVER, capacity));
    }

    private static Fleet fleet(Demand demand, Entries entries, Deployment deployment, long capacity) {
        return new Fleet(demand, entries, deployment, capacity * entries.nearBytes(), Duration.ofSeconds(1));
    }
}
