package io.redjay.soak.nemesis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.soak.client.ClientMain;
import io.redjay.soak.history.Clock;
import io.redjay.soak.history.Terms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The client JVMs. Each signs in as a user of its own, so that the network can be cut for one alone. */
public final class Clients implements AutoCloseable {
    private static final String PASSWORD = "soak";
    private static final long EXIT_SECONDS = 60;

    private final List<Process> processes = new ArrayList<>();
    private final Path folder;

    public Clients(Path folder) {
        this.folder = folder;
    }

    /** The server arguments that create their users. */
    static List<String> users() {
        List<String> arguments = new ArrayList<>();
        for (int jvm = 0; jvm < Terms.JVMS; jvm++) {
            Collections.addAll(arguments, "--user", Terms.userOf(jvm), "on", ">" + PASSWORD, "~*", "&*", "+@all");
        }
        return arguments;
    }

    /** Returns when all are making calls. */
    public void start(URI cluster, long seed, Clock clock) throws IOException {
        for (int jvm = 0; jvm < Terms.JVMS; jvm++) {
            processes.add(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx128m",
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-Dorg.slf4j.simpleLogger.defaultLogLevel=info",
                            "-Dorg.slf4j.simpleLogger.showDateTime=true",
                            "-cp",
                            System.getProperty("java.class.path"),
                            ClientMain.class.getName(),
                            Integer.toString(jvm),
                            Long.toString(seed),
                            Long.toString(clock.originNanos()),
                            "redis://" + Terms.userOf(jvm) + ":" + PASSWORD + "@" + cluster.getAuthority(),
                            folder.toString())
                    .redirectError(logOf(jvm).toFile())
                    .start());
        }
        for (Process process : processes) {
            if (process.inputReader(UTF_8).readLine() == null) {
                throw failure(process, "did not start");
            }
        }
        for (Process process : processes) {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
        }
    }

    /** Stops one JVM for a while, as a long garbage collection would. */
    void pause(int jvm, Duration length) {
        // A shell sends both signals, so that the client is not left stopped if this JVM dies in between.
        String script = "trap '' INT TERM; kill -s STOP $0 && sleep $1 && kill -s CONT $0";
        String pid = Long.toString(processes.get(jvm).pid());
        try {
            Process shell =
                    new ProcessBuilder("/bin/sh", "-c", script, pid, Double.toString(length.toMillis() / 1e3)).start();
            if (shell.onExit().join().exitValue() != 0) {
                throw failure(processes.get(jvm), "could not be paused");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void requireAlive() {
        for (Process process : processes) {
            if (!process.isAlive()) {
                throw failure(process, "has died");
            }
        }
    }

    /** Returns when all have finished their calls and closed their history files. */
    public void stop() throws IOException, InterruptedException {
        for (Process process : processes) {
            process.getOutputStream().close();
        }
        for (Process process : processes) {
            if (!process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw failure(process, "did not end well");
            }
        }
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private IllegalStateException failure(Process process, String what) {
        return new IllegalStateException("A client " + what + ": see " + logOf(processes.indexOf(process)));
    }

    private Path logOf(int jvm) {
        return folder.resolve("jvm" + jvm + ".log");
    }
}
