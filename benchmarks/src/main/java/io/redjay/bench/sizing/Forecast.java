package io.redjay.bench.sizing;

import io.redjay.bench.sizing.SteadyState.KeyState;

/** Turns the keys' long run into time, commands and bytes. Rates are per second, and sums are over the whole fleet. */
final class Forecast {
    // Fitted to runs on one machine. Beside a network's round trip they matter little.
    private static final double HIT_NANOS = 150;
    private static final double NANOS_BEYOND_PING = 15_000;
    private static final double NANOS_FOR_PUSHES = 15_000;
    private static final double NANOS_PER_BYTE = 1.3;

    // Fitted to Redis 8.8.
    private static final double BYTES_PER_TRACKED_KEY = 52;
    private static final double BYTES_PER_TRACKING_CLIENT = 47;

    // What RESP3 puts around the payload.
    private static final int READ_REPLY_BYTES = 14;
    private static final int WRITE_REPLY_BYTES = 5;
    private static final int PUSH_BYTES = 32;

    /** {@code GET} and {@code PTTL}. */
    private static final int COMMANDS_PER_FILL = 2;

    /** A full cache with fewer copies counts all its keys as equally popular, and which of them stay is luck. */
    static final int FEWEST_PREDICTABLE_COPIES = 200;

    final Fleet fleet;
    final Upkeep upkeep;
    private final SteadyState state;
    private final int clients;
    private final int shards;

    Forecast(Fleet fleet) {
        this.fleet = fleet;
        this.upkeep = new Upkeep(fleet);
        this.state = SteadyState.of(fleet);
        this.clients = fleet.demand().clients();
        this.shards = fleet.deployment().shards();
    }

    /** The part of the reads that the near cache answers. */
    double hitRate() {
        return Math.min(1, state.hitRate());
    }

    boolean holdsTooFewToPredict() {
        return fleet.nearCapacity()
                < Math.min(FEWEST_PREDICTABLE_COPIES, fleet.demand().keys());
    }

    /** A full tracking table drops keys by their names, and no forecast knows what the popular ones are called. */
    boolean hitRateIsRough() {
        return holdsTooFewToPredict() || overflowsTrackingTable();
    }

    double copiesPerClient() {
        return state.sum(KeyState::held);
    }

    double warmUpSeconds() {
        return state.warmUpSeconds();
    }

    /** Without the time that loaders take. */
    double readNanos() {
        Entries entries = fleet.entries();
        double found = exchangeNanos(entries.bytesRead()) + (entries.isLarge() ? exchangeNanos(0) : 0);
        double loaded = exchangeNanos(0) + writeNanos();
        double loadShare = loads() / (clients * fleet.demand().reads());
        return HIT_NANOS + (1 - hitRate() - loadShare) * found + loadShare * loaded;
    }

    double writeNanos() {
        return exchangeNanos(fleet.entries().valueBytes()) + NANOS_FOR_PUSHES;
    }

    private double exchangeNanos(long bytes) {
        return fleet.deployment().roundTrip().toNanos() + NANOS_BEYOND_PING + NANOS_PER_BYTE * bytes;
    }

    /** Of entries that have expired. */
    double loads() {
        return state.sum(key -> key.life().loads());
    }

    double commands() {
        return state.sum(this::commands) + shards * upkeep.commandsPerShard();
    }

    /** On the shard that has the most popular key, and its even share of the rest. */
    double commandsOnBusiestShard() {
        double hottest = commands(state.mostPopular());
        return hottest + (commands() - hottest) / shards;
    }

    private double commands(KeyState key) {
        double loads = key.life().loads();
        double misses = clients * key.misses();
        // With a loader, a bid for the load lease follows every read.
        double bids = fleet.demand().ttl() == null ? 0 : misses;
        // A large value that is found takes one more GET, and one that is loaded is not read back.
        double further = fleet.entries().isLarge() ? misses - loads : loads * COMMANDS_PER_FILL;
        return (misses + clients * key.readBacks()) * COMMANDS_PER_FILL
                + key.life().fleetWrites()
                + bids
                + loads
                + further;
    }

    /** All that Redis sends to the clients. */
    double replyBytes() {
        double values = clients * state.sum(key -> key.misses() + key.readBacks())
                - (fleet.entries().isLarge() ? loads() : 0);
        return values * (fleet.entries().bytesRead() + READ_REPLY_BYTES)
                + clients * fleet.demand().writes() * WRITE_REPLY_BYTES
                + pushBytes()
                + shards * upkeep.replyBytesPerShard();
    }

    /** A load's read-back starts the tracking a second time. */
    double pushes() {
        return Math.max(
                0, clients * state.sum(KeyState::pushes) + (fleet.entries().isLarge() ? 0 : loads()));
    }

    double pushBytes() {
        return pushes() * (fleet.entries().redisKeyBytes() + PUSH_BYTES);
    }

    /** The pushes that find a copy. */
    double copiesInvalidated() {
        return clients * state.sum(KeyState::copiesInvalidated);
    }

    double trackedKeys() {
        return state.sum(KeyState::inTable);
    }

    /** Pairs of a key and a client. */
    double trackedCopies() {
        return clients * state.sum(KeyState::tracked);
    }

    double trackingBytes() {
        return trackedKeys() * BYTES_PER_TRACKED_KEY + trackedCopies() * BYTES_PER_TRACKING_CLIENT;
    }

    boolean overflowsTrackingTable() {
        return state.overflowsTrackingTable();
    }
}
