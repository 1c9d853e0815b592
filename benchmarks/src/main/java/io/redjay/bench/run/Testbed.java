package io.redjay.bench.run;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** Starts the servers that a setting asks for when they are first needed, and keeps them for later rows. */
public final class Testbed implements AutoCloseable {
    private record Kind(boolean cluster, Duration addedRoundTrip) {}

    private final Map<Kind, TestkitServers> started = new LinkedHashMap<>();

    public Servers serversFor(Setting setting) {
        return started.computeIfAbsent(
                new Kind(setting.cluster(), setting.addedRoundTrip()),
                kind -> new TestkitServers(kind.cluster(), kind.addedRoundTrip()));
    }

    @Override
    public void close() {
        started.values().forEach(TestkitServers::close);
        started.clear();
    }
}
