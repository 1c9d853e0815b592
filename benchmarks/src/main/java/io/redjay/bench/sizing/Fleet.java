package io.redjay.bench.sizing;

import java.time.Duration;

/**
 * All that a forecast depends on.
 *
 * @param nearBudget each client's, in bytes
 */
record Fleet(Demand demand, Entries entries, Deployment deployment, long nearBudget, Duration maxStaleness) {
    Fleet {
        Limits.require(
                entries.nearBytes() <= nearBudget / 4,
                "The near cache would keep nothing: a copy takes " + entries.nearBytes()
                        + " bytes, which is more than a quarter of --near-cache-memory");
        Limits.require(
                deployment.roundTrip().multipliedBy(2).compareTo(maxStaleness) < 0,
                "Heartbeats would come too late to keep copies in use: make --max-staleness more than twice"
                        + " --round-trip");
    }

    /** How many copies one client can keep. */
    long nearCapacity() {
        return nearBudget / entries.nearBytes();
    }
}
