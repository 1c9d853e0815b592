package io.redjay.bench.sizing;

import static io.redjay.bench.report.Unit.BYTES;
import static io.redjay.bench.report.Unit.COUNT;
import static io.redjay.bench.report.Unit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A forecast in words. */
final class Summary {
    private static final int DEFAULT_MAXCLIENTS = 10_000;
    /** About where one Redis thread has no time left, if its commands come singly. */
    private static final int BUSY_SHARD_COMMANDS = 100_000;

    private final Forecast forecast;
    private final Fleet fleet;
    private final List<String> lines = new ArrayList<>();

    private Summary(Forecast forecast) {
        this.forecast = forecast;
        this.fleet = forecast.fleet;
    }

    static List<String> of(Forecast forecast) {
        Summary summary = new Summary(forecast);
        summary.describeClient();
        summary.describeShard();
        summary.warn();
        return summary.lines;
    }

    private void describeClient() {
        int clients = fleet.demand().clients();
        lines.add("Each client");
        row("near hit rate", percent(forecast.hitRate()));
        row("mean read", NANOSECONDS.of(forecast.readNanos()));
        row("mean write", NANOSECONDS.of(forecast.writeNanos()));
        row(
                "near copies",
                count(forecast.copiesPerClient()) + ", in "
                        + bytes(forecast.copiesPerClient() * fleet.entries().nearBytes()));
        row("warm-up", time(forecast.warmUpSeconds()) + " to 90% of the hit rate");
        row(
                "invalidations",
                count(forecast.pushes() / clients) + "/s, of which " + count(forecast.copiesInvalidated() / clients)
                        + "/s find a copy");
        row("connections", count(forecast.upkeep.connectionsPerClient()));
        row("threads", count(forecast.upkeep.threadsPerClient()));
        row("replies to a fence", bytes(forecast.upkeep.fenceBytes()));
    }

    private void describeShard() {
        int shards = fleet.deployment().shards();
        Upkeep upkeep = forecast.upkeep;
        lines.add("Each shard");
        row(
                "commands",
                count(forecast.commands() / shards) + "/s, and " + count(forecast.commandsOnBusiestShard())
                        + "/s on the busiest");
        row("sends in all", bytes(forecast.replyBytes() / shards) + "/s");
        row("invalidations", traffic(forecast.pushes() / shards, forecast.pushBytes() / shards));
        row("heartbeats", traffic(upkeep.heartbeatsPerShard(), upkeep.replyBytesPerShard()));
        row(
                "tracking table",
                count(forecast.trackedKeys() / shards) + " keys, in " + bytes(forecast.trackingBytes() / shards));
        row("connections", count((double) upkeep.connectionsPerShard()));
        if (fleet.demand().ttl() != null) {
            lines.add("The whole fleet");
            row("loads after expiry", count(forecast.loads()) + "/s");
        }
    }

    private void warn() {
        if (forecast.holdsTooFewToPredict()) {
            lines.add("Warning: with room for fewer than " + Forecast.FEWEST_PREDICTABLE_COPIES
                    + " copies, the hit rate may be ten points off. Raise near-cache-memory.");
        }
        if (forecast.overflowsTrackingTable()) {
            Deployment now = fleet.deployment();
            Forecast unlimited = new Forecast(new Fleet(
                    fleet.demand(),
                    fleet.entries(),
                    new Deployment(now.shards(), now.replicas(), 0, now.roundTrip()),
                    fleet.nearBudget(),
                    fleet.maxStaleness()));
            lines.add(
                    ("Warning: the tracking table overflows, so Redis drops part of the keys as soon as they are read."
                                    + " Their names decide which, so the figures above may be far off. With"
                                    + " tracking-table-max-keys at %s it would take %s a shard, and the hit rate would be %s.")
                            .formatted(
                                    count(unlimited.trackedKeys() / now.shards()),
                                    bytes(unlimited.trackingBytes() / now.shards()),
                                    percent(unlimited.hitRate())));
        }
        if (forecast.upkeep.connectionsPerShard() > DEFAULT_MAXCLIENTS) {
            lines.add("Warning: these are more connections than Redis takes by default. Raise maxclients.");
        }
        if (forecast.commandsOnBusiestShard() > BUSY_SHARD_COMMANDS) {
            lines.add("Warning: the busiest shard may be overloaded, and the latencies above assume that nothing"
                    + " queues.");
        }
    }

    private void row(String name, String figure) {
        lines.add("  %-20s %s".formatted(name, figure));
    }

    private static String traffic(double messages, double bytes) {
        return count(messages) + "/s, " + bytes(bytes) + "/s";
    }

    // Rounded, so that what is left of a zero by rounding errors is not spelled out.
    private static String count(double number) {
        return COUNT.of(Math.rint(number * 1000) / 1000);
    }

    private static String bytes(double number) {
        return BYTES.of(Math.rint(number));
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static String time(double seconds) {
        if (seconds < 600) {
            return NANOSECONDS.of(seconds * 1e9);
        }
        return seconds < 3 * 3600 ? count(seconds / 60) + " min" : count(seconds / 3600) + " h";
    }
}
