package io.redjay.bench.run;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import redis.clients.jedis.Jedis;

/** Reads {@code INFO}. A server that refuses the command makes these methods throw. */
public final class ServerInfo {
    private ServerInfo() {}

    /** Such as {@code Redis 8.8.0}. */
    public static String product(Jedis server) {
        Properties info = section(server, "server");
        String valkey = info.getProperty("valkey_version");
        return valkey == null ? "Redis " + info.getProperty("redis_version") : "Valkey " + valkey;
    }

    /** The sum over the servers, or empty if one does not tell. */
    public static Optional<Duration> cpuTime(List<Jedis> servers) {
        double seconds = servers.stream()
                .map(server -> section(server, "cpu"))
                .mapToDouble(cpu -> Double.parseDouble(cpu.getProperty("used_cpu_sys", "NaN"))
                        + Double.parseDouble(cpu.getProperty("used_cpu_user", "NaN")))
                .sum();
        return Double.isNaN(seconds) ? Optional.empty() : Optional.of(Duration.ofNanos(Math.round(seconds * 1e9)));
    }

    public static Properties section(Jedis server, String name) {
        Properties info = new Properties();
        try {
            info.load(new StringReader(server.info(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return info;
    }
}
