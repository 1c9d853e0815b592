package io.redjay.bench.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** Says where and how the figures were taken. */
public record Heading(String command, String date, String machine, String jdk, String server, String schedule) {

    /** For a run that starts now, in JVMs like this one with these arguments. */
    public static Heading here(String command, List<String> jvmArguments, String server, String schedule)
            throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String machine = "%s, %d cores, %d GiB, %s %s"
                .formatted(
                        processor(),
                        system.getAvailableProcessors(),
                        Math.round(system.getTotalMemorySize() / 0x1p30),
                        system.getName(),
                        system.getArch());
        String jdk = "%s %s, with %s"
                .formatted(System.getProperty("java.vm.name"), Runtime.version(), String.join(" ", jvmArguments));
        return new Heading(command, LocalDate.now(ZoneId.systemDefault()).toString(), machine, jdk, server, schedule);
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
