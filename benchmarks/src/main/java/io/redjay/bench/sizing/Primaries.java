package io.redjay.bench.sizing;

import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.ClientPauseMode;

/** The check's own connections to its servers, by which it sets them up and reads their counters. */
final class Primaries implements AutoCloseable {
    private static final int LONGEST_PAUSE_MILLIS = 10_000;

    private final List<Jedis> servers;

    Primaries(RedisDeployment redis) {
        servers = redis.primaries().stream().map(RedisServer::connect).toList();
        // Redis trims its tracking table only while some client tracks. These read no key.
        servers.forEach(server -> server.sendCommand(Protocol.Command.CLIENT, "TRACKING", "ON"));
    }

    void reset(long trackedKeys) {
        for (Jedis server : servers) {
            server.clientUnpause();
            server.flushAll();
        }
        limitTracking(trackedKeys);
    }

    void resetCounters() {
        servers.forEach(Jedis::configResetStat);
    }

    /** Each server's {@code INFO} at one moment. */
    record Counters(List<String> infos) {
        /** The number that follows a name, or 0 where there is none. */
        LongSummaryStatistics of(String name) {
            Pattern line = Pattern.compile("(?m)^" + Pattern.quote(name) + ":(?:calls=)?(\\d+)");
            return infos.stream()
                    .map(line::matcher)
                    .mapToLong(found -> found.find() ? Long.parseLong(found.group(1)) : 0)
                    .summaryStatistics();
        }
    }

    Counters read() {
        return new Counters(servers.stream().map(server -> server.info("all")).toList());
    }

    long sum(String name) {
        return read().of(name).getSum();
    }

    long connectionsOfOthers() {
        return sum("connected_clients") - servers.size();
    }

    /** Keeps entries from expiring, until the next reset. */
    void holdStill() {
        servers.forEach(server -> server.clientPause(LONGEST_PAUSE_MILLIS, ClientPauseMode.WRITE));
    }

    /** Redis does not report the table's size, so this empties it and sees what is freed. The clients must have left. */
    long releaseTrackingBytes() {
        await("the clients to leave", () -> connectionsOfOthers() == 0);
        long before = memoryBesideClients();
        limitTracking(1);
        await("the tracking tables to empty", () -> sum("tracking_total_keys") <= servers.size());
        return before - memoryBesideClients();
    }

    private static void await(String what, BooleanSupplier condition) {
        long deadline = System.currentTimeMillis() + LONGEST_PAUSE_MILLIS;
        while (!condition.getAsBoolean()) {
            if (System.currentTimeMillis() > deadline) {
                throw new IllegalStateException("Waited in vain for " + what);
            }
        }
    }

    private long memoryBesideClients() {
        return sum("used_memory") - sum("mem_clients_normal");
    }

    private void limitTracking(long keys) {
        servers.forEach(server -> server.configSet("tracking-table-max-keys", Long.toString(keys)));
    }

    @Override
    public void close() {
        servers.forEach(Jedis::close);
    }
}
