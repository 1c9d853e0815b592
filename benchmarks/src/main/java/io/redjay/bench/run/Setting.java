package io.redjay.bench.run;

import java.time.Duration;

/**
 * What a row runs on. It is the same for all its contenders.
 *
 * @param cluster three primaries, or else a single server
 * @param addedRoundTrip what a proxy adds to each round trip; zero for no proxy
 */
public record Setting(boolean cluster, Duration addedRoundTrip, boolean virtualCallers, int heapGib) {
    public static final Setting USUAL = new Setting(true, Duration.ZERO, false, 1);

    public Setting onSingleServer() {
        return new Setting(false, addedRoundTrip, virtualCallers, heapGib);
    }

    public Setting withAddedRoundTrip(Duration added) {
        return new Setting(cluster, added, virtualCallers, heapGib);
    }

    public Setting withVirtualCallers() {
        return new Setting(cluster, addedRoundTrip, true, heapGib);
    }

    public Setting withHeapGib(int gib) {
        return new Setting(cluster, addedRoundTrip, virtualCallers, gib);
    }
}
