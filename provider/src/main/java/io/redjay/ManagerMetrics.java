package io.redjay;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * How one manager stands with Redis, and what its caches share.
 *
 * @param description the topology, the server's version, the key prefix and the near cache's budget; no secret
 * @param available whether every slot has a primary that answers
 * @param primaries whether each primary answers, by {@code host:port}; empty until Redis has been found. A primary that
 *     falls silent is shown as down after {@code redjay.timeout}
 * @param outageTime for how long, in all, the manager has not been {@code available}
 * @param nearBytes an estimate of the heap that the near copies of all caches take
 * @param nearBudgetBytes {@code redjay.near-cache-memory}
 * @param roundTrips those that Redis has answered, heartbeats included. Commands that travel together count once, and
 *     large values and scans not at all
 * @param roundTripTime the time that they took
 * @param medianLatency of the round trips in about the last minute; zero if there were none
 * @param p99Latency the time within which 99% of those ended
 * @param asyncUsage how much of the limit on unfinished {@linkplain AsyncCache asynchronous calls} is in use, from 0 to 1
 */
public record ManagerMetrics(
        String description,
        boolean available,
        Map<String, Boolean> primaries,
        Duration outageTime,
        long nearBytes,
        long nearBudgetBytes,
        long roundTrips,
        Duration roundTripTime,
        Duration medianLatency,
        Duration p99Latency,
        double asyncUsage) {
    /** Keeps a sorted copy of the map. */
    public ManagerMetrics {
        primaries = Collections.unmodifiableMap(new TreeMap<>(primaries));
    }
}
