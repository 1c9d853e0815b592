package io.redjay.bench.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How the contenders' JVMs are started.
 *
 * @param main calls {@link Worker#serve}
 * @param rowArguments what the worker makes its rows from; they go through a pipe, so they may hold a password
 */
public record Launcher(Class<?> main, List<String> extraJvmArguments, List<String> rowArguments) {
    /** Names a JDK for the rows with virtual callers, if this one has none. */
    public static final String VIRTUAL_JDK = "REDJAY_BENCH_VIRTUAL_JDK";

    private static final int FIRST_WITH_VIRTUAL_THREADS = 21;

    /** Why a row with this setting must be skipped, if it must. */
    public Optional<String> obstacle(Setting setting) {
        return java(setting).filter(Files::isExecutable).isPresent()
                ? Optional.empty()
                : Optional.of("virtual callers need Java %d or later; set %s to the home of such a JDK"
                        .formatted(FIRST_WITH_VIRTUAL_THREADS, VIRTUAL_JDK));
    }

    /** A fixed heap, touched beforehand, so that no round pays for growing it. */
    public List<String> jvmArguments(Setting setting) {
        String heap = setting.heapGib() + "g";
        List<String> arguments = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch"));
        arguments.addAll(extraJvmArguments);
        return arguments;
    }

    List<String> commandLine(Setting setting) {
        obstacle(setting).ifPresent(reason -> {
            throw new IllegalStateException(reason);
        });
        List<String> commandLine = new ArrayList<>();
        commandLine.add(java(setting).orElseThrow().toString());
        commandLine.addAll(jvmArguments(setting));
        commandLine.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return commandLine;
    }

    private static Optional<Path> java(Setting setting) {
        boolean thisWillDo = !setting.virtualCallers() || Runtime.version().feature() >= FIRST_WITH_VIRTUAL_THREADS;
        return Optional.ofNullable(thisWillDo ? System.getProperty("java.home") : System.getenv(VIRTUAL_JDK))
                .map(home -> Path.of(home, "bin", "java"));
    }
}
