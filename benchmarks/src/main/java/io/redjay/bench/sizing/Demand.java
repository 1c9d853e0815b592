package io.redjay.bench.sizing;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the clients ask for. All are alike, and each request draws its key anew.
 *
 * @param rate the requests of one client in a second
 * @param writeShare the part of them that are puts
 * @param skew the Zipf exponent, for reads and writes alike
 * @param ttl counts from the last write; a read that finds its entry expired loads it
 */
record Demand(
        int clients,
        double rate,
        double writeShare,
        long keys,
        double skew,
        @Nullable Duration ttl) {
    Demand {
        Limits.check("--clients", clients, 1, 1_000_000);
        Limits.check("--rate", rate, 0.001, 1e9);
        Limits.check("--keys", (double) keys, 1, 1e12);
        Limits.check("--skew", skew, 0, 3);
        Limits.require(writeShare >= 0 && writeShare < 1, "--ratio must include reads, as in 95:5");
        Limits.require(ttl == null || ttl.toMillis() > 0, "--ttl must be 1ms or more. Leave it out for none");
    }

    /** Of one client, in a second. */
    double reads() {
        return rate * (1 - writeShare);
    }

    double writes() {
        return rate * writeShare;
    }

    Demand at(double otherRate) {
        return new Demand(clients, otherRate, writeShare, keys, skew, ttl);
    }
}
