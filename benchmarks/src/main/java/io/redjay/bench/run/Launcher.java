package io.redjay.bench.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * How the contenders' JVMs are started.
 *
 * @param main calls {@link Worker#serve}
 * @param rowArguments what the worker makes its rows from; they go through a pipe, so they may hold a password
 */
public record Launcher(Class<?> main, List<String> extraJvmArguments, List<String> rowArguments) {
    /** A fixed heap, touched beforehand, so that no round pays for growing it. */
    public List<String> jvmArguments(Setting setting) {
        String heap = setting.heapGib() + "g";
        List<String> arguments = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch"));
        arguments.addAll(extraJvmArguments);
        return arguments;
    }

    List<String> commandLine(Setting setting) {
        List<String> commandLine = new ArrayList<>();
        commandLine.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        commandLine.addAll(jvmArguments(setting));
        commandLine.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return commandLine;
    }
}
