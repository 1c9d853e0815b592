package io.redjay.bench.sizing;

import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** Draws fleets that are small enough to settle within seconds. */
final class Scenarios {
    static final int SHARDS = 3;
    static final int KEY_LENGTH = 16;

    private static final List<Double> WRITE_SHARES = List.of(0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5);
    private static final List<Integer> VALUE_LENGTHS = List.of(16, 100, 100, 500, 1000, 1000, 4000, 20_000);

    private Scenarios() {}

    /** Its rate and round trip stand in for those that a run will find. */
    static Fleet draw(RandomGenerator random, int scale, boolean mayExpire) {
        int clients = random.nextInt(1, 9);
        Entries entries = Entries.ofStrings(KEY_LENGTH, pick(VALUE_LENGTHS, random));
        int keys = scale * random.nextInt(4000, 12_000) / clients / (entries.isLarge() ? 3 : 1);
        // From a fiftieth of the data to half as much again as all of it.
        double budgetShare = Math.exp(random.nextDouble(Math.log(0.02), Math.log(1.5)));
        boolean expires = random.nextInt(5) == 0 && mayExpire;
        boolean smallTable = random.nextInt(6) == 0;
        return new Fleet(
                new Demand(
                        clients,
                        1,
                        pick(WRITE_SHARES, random),
                        keys,
                        random.nextInt(13) / 10.0,
                        expires ? Duration.ofMillis(random.nextInt(100, 500)) : null),
                entries,
                new Deployment(
                        SHARDS,
                        0,
                        smallTable ? keys / SHARDS / random.nextInt(2, 6) : Deployment.DEFAULT_TRACKED_KEYS,
                        Duration.ZERO),
                entries.nearBytes() * Math.max(10, Math.round(keys * budgetShare)),
                Duration.ofSeconds(1));
    }

    private static <T> T pick(List<T> choices, RandomGenerator random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
