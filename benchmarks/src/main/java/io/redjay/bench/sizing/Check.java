package io.redjay.bench.sizing;

import io.redjay.bench.report.Unit;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code scripts/size check}. */
@Command(
        name = "check",
        description = "Runs random fleets of 1 to 8 real clients on a new 3-primary cluster, and prints each forecast"
                + " beside what was measured.",
        footer = "%nThe exit status is 1 if a hit rate is more than 5 points off, unless its forecast warns of that.",
        showDefaultValues = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class Check implements Callable<Integer> {
    private static final double TOLERATED_POINTS = 5;

    @Spec
    CommandSpec spec;

    @Option(names = "--runs", paramLabel = "N", description = "How many fleets. Each takes about 3 s.")
    int runs = 10;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The first fleet's number. The model was fitted to numbers below 7000.")
    long firstSeed = 7000;

    @Option(
            names = "--round-trip",
            paramLabel = "TIME",
            defaultValue = "0ms",
            description = "Added by a proxy once the fleet has settled. No fleet then has a TTL.")
    Duration addedRoundTrip;

    @Option(names = "--scale", paramLabel = "N", description = "So many times the keys, and the time to settle.")
    int scale = 1;

    private final Map<Figure, DescriptiveStatistics> errors = new EnumMap<>(Figure.class);
    private final DescriptiveStatistics roughHitRates = new DescriptiveStatistics();

    @Override
    public Integer call() {
        if (runs < 1 || scale < 1 || scale > 100 || addedRoundTrip.toMillis() > 10) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--runs must be 1 or more, --scale from 1 to 100, and --round-trip at most 10ms");
        }
        PrintWriter out = spec.commandLine().getOut();
        try (Trial trial = new Trial(addedRoundTrip)) {
            // Only for the JIT compiler.
            trial.run(Scenarios.draw(new SplittableRandom(0), 1, true), 0);
            for (int run = 0; run < runs; run++) {
                long seed = firstSeed + run;
                Trial.Result result =
                        trial.run(Scenarios.draw(new SplittableRandom(seed), scale, addedRoundTrip.isZero()), seed);
                out.printf("Fleet %d: %s%n", seed, describe(result.fleet()));
                compare(result, out);
            }
        }
        out.printf("%-34s %10s %10s %10s%n", "Size of the error", "runs", "median", "worst");
        errors.forEach((figure, sizes) -> summarize(figure.title, figure, sizes, out));
        if (roughHitRates.getN() > 0) {
            summarize("hit rate, where it warns", Figure.HIT_RATE, roughHitRates, out);
        }
        DescriptiveStatistics hitRates = errors.get(Figure.HIT_RATE);
        return hitRates == null || hitRates.getMax() <= TOLERATED_POINTS ? 0 : 1;
    }

    private static void summarize(String title, Figure figure, DescriptiveStatistics sizes, PrintWriter out) {
        out.printf(
                "  %-32s %10d %10s %10s%n",
                title, sizes.getN(), error(figure, sizes.getPercentile(50)), error(figure, sizes.getMax()));
    }

    private void compare(Trial.Result result, PrintWriter out) {
        Forecast forecast = new Forecast(result.fleet());
        out.printf("%-34s %10s %10s %10s%n", "", "predicted", "measured", "error");
        result.measured().forEach((figure, measured) -> {
            double predicted = figure.in(forecast);
            double error = figure.error(predicted, measured);
            // A fleet that writes or loads nothing has no such figure.
            if (Double.isFinite(error)) {
                DescriptiveStatistics sizes = figure == Figure.HIT_RATE && forecast.hitRateIsRough()
                        ? roughHitRates
                        : errors.computeIfAbsent(figure, _ -> new DescriptiveStatistics());
                sizes.addValue(Math.abs(error));
                out.printf(
                        "  %-32s %10s %10s %10s%n",
                        figure.title, figure.unit.of(predicted), figure.unit.of(measured), error(figure, error));
            }
        });
        out.println();
    }

    private static String error(Figure figure, double error) {
        return String.format(Locale.ROOT, figure == Figure.HIT_RATE ? "%.1f pt" : "%.0f%%", error);
    }

    /** As the options that give the same forecast. */
    private static String describe(Fleet fleet) {
        Demand demand = fleet.demand();
        long writes = Math.round(100 * demand.writeShare());
        Duration ttl = demand.ttl();
        return String.format(
                Locale.ROOT,
                "room for %s of the keys%n--clients %d --rate %.0f --ratio %d:%d --keys %d --skew %.1f --value-size %d"
                        + " --near-cache-memory %d%s --replicas 0 --round-trip %dus --tracking-table-max-keys %d",
                Unit.PERCENT.of(100.0 * fleet.nearCapacity() / demand.keys()),
                demand.clients(),
                demand.rate(),
                100 - writes,
                writes,
                demand.keys(),
                demand.skew(),
                fleet.entries().valueBytes(),
                fleet.nearBudget(),
                ttl == null ? "" : " --ttl " + ttl.toMillis() + "ms",
                fleet.deployment().roundTrip().toNanos() / 1000,
                fleet.deployment().trackedKeys());
    }
}
