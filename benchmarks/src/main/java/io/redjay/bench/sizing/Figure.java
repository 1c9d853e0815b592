package io.redjay.bench.sizing;

import io.redjay.bench.report.Unit;
import java.util.function.ToDoubleFunction;

/** What the check compares. Rates and sums are the whole fleet's. */
@SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
enum Figure {
    HIT_RATE("hit rate", Unit.PERCENT, forecast -> 100 * forecast.hitRate()),
    READ("mean read", Unit.NANOSECONDS, Forecast::readNanos),
    WRITE("mean write", Unit.NANOSECONDS, Forecast::writeNanos),
    COMMANDS("commands/s", Unit.COUNT, Forecast::commands),
    BUSIEST("commands/s on the busiest shard", Unit.COUNT, Forecast::commandsOnBusiestShard),
    SENT("sent by Redis/s", Unit.BYTES, Forecast::replyBytes),
    INVALIDATED("copies invalidated/s", Unit.COUNT, Forecast::copiesInvalidated),
    LOADS("loads/s", Unit.COUNT, Forecast::loads),
    COPIES("near copies a client", Unit.COUNT, Forecast::copiesPerClient),
    TRACKED_KEYS("tracked keys", Unit.COUNT, Forecast::trackedKeys),
    TRACKED_COPIES("tracked keys x clients", Unit.COUNT, Forecast::trackedCopies),
    TRACKING_MEMORY("tracking memory", Unit.BYTES, Forecast::trackingBytes),
    WARM_UP(
            "reads to warm up",
            Unit.COUNT,
            forecast -> forecast.warmUpSeconds() * forecast.fleet.demand().reads()),
    HEARTBEATS("heartbeats/s a shard", Unit.COUNT, forecast -> forecast.upkeep.heartbeatsPerShard()),
    CONNECTIONS("connections a client", Unit.COUNT, forecast -> forecast.upkeep.connectionsPerClient()),
    THREADS("threads a client", Unit.COUNT, forecast -> forecast.upkeep.threadsPerClient());

    final String title;
    final Unit unit;
    private final ToDoubleFunction<Forecast> prediction;

    Figure(String title, Unit unit, ToDoubleFunction<Forecast> prediction) {
        this.title = title;
        this.unit = unit;
        this.prediction = prediction;
    }

    double in(Forecast forecast) {
        return prediction.applyAsDouble(forecast);
    }

    /** In points for the hit rate, and otherwise in per cent of what was measured. */
    double error(double predicted, double measured) {
        return this == HIT_RATE ? predicted - measured : 100 * (predicted - measured) / measured;
    }
}
