package io.redjay.bench;

import com.sun.management.OperatingSystemMXBean;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.testkit.RedisDeployment;
import java.io.IOException;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import redis.clients.jedis.Jedis;

/** Says where and how the figures were taken. */
final class Heading {
    private Heading() {}

    static String of(RedisDeployment redis, Schedule schedule, List<String> jvmArguments) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return """
                - Machine: %s, %d cores, %d GiB, %s %s
                - JDK: %s %s, `%s`
                - Server: %s, %d primaries on loopback, sharing those cores
                - Per contender: up to %d ms of warm-up, then %d rounds of %d ms
                """.formatted(
                        processor(),
                        system.getAvailableProcessors(),
                        Math.round(system.getTotalMemorySize() / 0x1p30),
                        system.getName(),
                        system.getArch(),
                        System.getProperty("java.vm.name"),
                        Runtime.version(),
                        String.join(" ", jvmArguments),
                        server(redis),
                        redis.primaries().size(),
                        schedule.warmUpLimit().toMillis(),
                        schedule.rounds(),
                        schedule.roundTime().toMillis());
    }

    private static String processor() throws IOException {
        Path linux = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(linux) ? Files.readAllLines(linux) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse("unnamed processor");
    }

    private static String server(RedisDeployment redis) throws IOException {
        Properties info = new Properties();
        try (Jedis jedis = redis.primaries().get(0).connect()) {
            info.load(new StringReader(jedis.info("server")));
        }
        String valkey = info.getProperty("valkey_version");
        return valkey == null ? "Redis " + info.getProperty("redis_version") : "Valkey " + valkey;
    }
}
