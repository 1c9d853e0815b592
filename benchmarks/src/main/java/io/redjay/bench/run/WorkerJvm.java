package io.redjay.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.bench.run.Worker.Command;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A child JVM that runs a {@link Worker}. */
final class WorkerJvm {
    private final Process process;
    private final PrintWriter commands;
    private final BufferedReader replies;

    WorkerJvm(List<String> commandLine) {
        try {
            process = new ProcessBuilder(commandLine)
                    .redirectError(Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        commands = new PrintWriter(process.outputWriter(UTF_8), true);
        replies = process.inputReader(UTF_8);
    }

    String call(Command command, Object... arguments) throws IOException {
        commands.println(command + Stream.of(arguments).map(each -> " " + each).collect(Collectors.joining()));
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            if (line.startsWith(Worker.REPLY)) {
                return line.substring(Worker.REPLY.length());
            }
            System.err.println(line);
        }
        throw new IOException("its JVM ended during " + command + "; the cause is above");
    }

    Duration cpuTime() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    /** Lets the JVM end by itself first, because profilers write their files at exit. */
    void stop() {
        commands.close();
        process.onExit()
                .completeOnTimeout(process, 30, TimeUnit.SECONDS)
                .thenRun(process.toHandle()::destroyForcibly)
                .join();
        replies.lines().forEach(System.err::println);
    }
}
