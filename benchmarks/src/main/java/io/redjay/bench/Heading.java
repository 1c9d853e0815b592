package io.redjay.bench;

import com.sun.management.OperatingSystemMXBean;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Servers;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Says where and how the figures were taken. */
final class Heading {
    private Heading() {}

    static String of(Servers servers, Schedule schedule, List<String> jvmArguments) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return """
                - Machine: %s, %d cores, %d GiB, %s %s
                - JDK: %s %s, `%s`
                - Server: %s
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
                        servers.description(),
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
}
