package io.redjay.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.bench.run.Worker.Command;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A child JVM that runs a {@link Worker}. */
final class WorkerJvm {
    private final Process process;
    private final PrintWriter commands;
    private final BufferedReader replies;
    private Supplier<Optional<Duration>> serverCpuTime = Optional::empty;

    WorkerJvm(List<String> commandLine, List<String> rowArguments) {
        try {
            process = new ProcessBuilder(commandLine)
                    .redirectError(Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        commands = new PrintWriter(process.outputWriter(UTF_8), true);
        replies = process.inputReader(UTF_8);
        send(Command.ARGUMENTS, rowArguments.toArray());
    }

    String open(Row row, int entrant, Servers servers, String namespace) throws IOException {
        serverCpuTime = servers::cpuTime;
        return call(Command.OPEN, row.name(), entrant, servers.uri(), namespace);
    }

    String call(Command command, Object... arguments) throws IOException {
        send(command, arguments);
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            if (line.startsWith(Worker.REPLY)) {
                return line.substring(Worker.REPLY.length());
            }
            if (line.endsWith(Worker.SERVER_CPU)) {
                commands.println(
                        serverCpuTime.get().map(time -> (double) time.toNanos()).orElse(Double.NaN));
            } else {
                System.err.println(line);
            }
        }
        throw new IOException("its JVM ended during " + command + "; the cause is above");
    }

    private void send(Command command, Object... arguments) {
        commands.println(command
                + Stream.of(arguments)
                        .map(each -> " " + URLEncoder.encode(each.toString(), UTF_8))
                        .collect(Collectors.joining()));
    }

    ProcessHandle handle() {
        return process.toHandle();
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
