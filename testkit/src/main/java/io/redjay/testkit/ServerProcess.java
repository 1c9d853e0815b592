package io.redjay.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a server program: this end of the conversation with {@code supervisor.sh}. */
final class ServerProcess implements AutoCloseable {
    private final Path directory;
    private final Process supervisor;
    private final BufferedReader reports;
    private final long pid;
    private final @Nullable ProcessHandle server;
    private boolean exited;

    private ServerProcess(Path directory, Process supervisor) throws IOException {
        this.directory = directory;
        this.supervisor = supervisor;
        this.reports = supervisor.inputReader(UTF_8);
        String report = reports.readLine();
        if (report == null || !report.matches("\\d+")) {
            supervisor.getOutputStream().close();
            throw new IOException("the supervisor said: " + report);
        }
        this.pid = Long.parseLong(report);
        this.server = ProcessHandle.of(pid).orElse(null);
    }

    /** Runs the command in a new temporary directory, with a copy of the file {@code inherited}, or of the files in it. */
    static ServerProcess launch(List<String> command, @Nullable Path inherited) {
        // The supervisor makes the directory, so that it never exists without someone to remove it.
        Path directory = Path.of(System.getProperty("java.io.tmpdir"), "redjay-testkit-" + UUID.randomUUID())
                .toAbsolutePath();
        try {
            List<String> supervised = new ArrayList<>(List.of(
                    "/bin/sh",
                    "-c",
                    script("supervisor.sh"),
                    "redjay-supervisor",
                    directory.toString(),
                    Objects.toString(inherited, "")));
            supervised.addAll(command);
            return new ServerProcess(
                    directory,
                    new ProcessBuilder(supervised).redirectErrorStream(true).start());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Could not run " + command.get(0) + " under /bin/sh in " + directory + ": " + e.getMessage(), e);
        }
    }

    static String script(String name) {
        try (InputStream in = ServerProcess.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Returns true once the server listens, or false if it exits first. This reads the log, because an answer on the
     * port could come from another process that won the race for it.
     */
    boolean awaitReady() {
        Poll.until(
                "the server to start",
                () -> isReady() || !isAlive() ? Optional.empty() : Optional.of("its log ends at:\n" + log()));
        return isReady();
    }

    private boolean isReady() {
        String log = log();
        return log.contains("Ready to accept connections")
                || log.contains("Sentinel ID is")
                || log.contains("database system is ready to accept connections");
    }

    long pid() {
        return pid;
    }

    boolean isAlive() {
        return server != null && server.isAlive();
    }

    Path file(String name) {
        return directory.resolve(name);
    }

    String log() {
        try {
            return new String(Files.readAllBytes(file("server.log")), UTF_8);
        } catch (NoSuchFileException notYetOrNoLonger) {
            return "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns once the signal is sent, or the server turns out to be gone. */
    synchronized void signal(String name) {
        if (exited) {
            return;
        }
        try {
            supervisor.getOutputStream().write((name + "\n").getBytes(UTF_8));
            supervisor.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException("Lost the supervisor of process " + pid, e);
        }
        readReport();
    }

    /** Returns once the server is gone and its ports are free. Its files stay. */
    synchronized void kill() {
        signal("KILL");
        while (!exited) {
            readReport();
        }
    }

    private void readReport() {
        try {
            exited = !"sent".equals(reports.readLine());
        } catch (IOException e) {
            throw new UncheckedIOException("Lost the supervisor of process " + pid, e);
        }
    }

    /** Ends the server and removes its files, even on an interrupted thread. */
    @Override
    public synchronized void close() {
        exited = true;
        try {
            supervisor.getOutputStream().close();
        } catch (IOException supervisorIsGone) {
            // Closing can only fail when nobody is left to tell.
        }
        supervisor.onExit().completeOnTimeout(supervisor, 30, TimeUnit.SECONDS).join();
        if (server != null) {
            // Does nothing, unless someone killed the supervisor. A handle never hits a reused pid.
            server.destroyForcibly();
        }
    }
}
