package io.redjay.bench.sizing;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The command line of {@code scripts/size}. */
@Command(
        name = "scripts/size",
        description = "Predicts what a fleet of clients will see, and what it will ask of Redis. Needs no server.",
        subcommands = Check.class,
        showDefaultValues = true,
        abbreviateSynopsis = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class Size implements Runnable {
    @Spec
    CommandSpec spec;

    @Option(names = "--clients", paramLabel = "N", description = "Cache managers, usually one to a JVM.")
    int clients = 10;

    @Option(names = "--rate", paramLabel = "N", description = "Requests a second, by each client.")
    double rate = 1000;

    @Option(
            names = "--ratio",
            paramLabel = "READS:WRITES",
            defaultValue = "95:5",
            converter = Quantities.Ratio.class,
            description = "Reads to writes.")
    double writeShare;

    @Option(names = "--keys", paramLabel = "N", description = "Keys in use.")
    long keys = 1_000_000;

    @Option(names = "--skew", paramLabel = "S", description = "The keys' Zipf exponent; 0 is uniform.")
    double skew = 0.99;

    @Option(names = "--key-size", paramLabel = "SIZE", defaultValue = "16B", description = "A key, without prefixes.")
    Long keySize;

    @Option(names = "--value-size", paramLabel = "SIZE", defaultValue = "1KiB", description = "A value, as stored.")
    Long valueSize;

    @Option(
            names = "--near-entry",
            paramLabel = "SIZE",
            description = "A near copy's heap: nearBytes / nearEntries in a cache's metrics. Without it, keys and"
                    + " values count as strings.")
    @Nullable
    Long nearEntry;

    @Option(
            names = "--near-cache-memory",
            paramLabel = "SIZE",
            defaultValue = "64MiB",
            description = "Each client's budget.")
    Long nearBudget;

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            description = "Counts from the last write. A read loads an entry that has expired.")
    @Nullable
    Duration ttl;

    @Option(names = "--max-staleness", paramLabel = "TIME", defaultValue = "1s", description = "As in the settings.")
    Duration maxStaleness;

    @Option(names = "--shards", paramLabel = "N", description = "Primaries; 1 is a single server.")
    int shards = 3;

    @Option(names = "--replicas", paramLabel = "N", description = "Replicas of each.")
    int replicas = 1;

    @Option(names = "--round-trip", paramLabel = "TIME", defaultValue = "500us", description = "What a PING takes.")
    Duration roundTrip;

    @Option(names = "--tracking-table-max-keys", paramLabel = "N", description = "As on the servers; 0 is no limit.")
    long trackedKeys = Deployment.DEFAULT_TRACKED_KEYS;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Size())
                .registerConverter(Long.class, new Quantities.Bytes())
                .registerConverter(Duration.class, new Quantities.Time())
                .setParameterExceptionHandler((refusal, args) -> {
                    refusal.getCommandLine().getErr().println(refusal.getMessage() + ". See --help.");
                    return CommandLine.ExitCode.USAGE;
                });
    }

    @Override
    public void run() {
        Summary.of(new Forecast(fleet())).forEach(spec.commandLine().getOut()::println);
    }

    private Fleet fleet() {
        try {
            Entries strings = Entries.ofStrings(keySize, valueSize);
            return new Fleet(
                    new Demand(clients, rate, writeShare, keys, skew, ttl),
                    nearEntry == null ? strings : strings.weighing(nearEntry),
                    new Deployment(shards, replicas, trackedKeys, roundTrip),
                    nearBudget,
                    maxStaleness);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }
}
