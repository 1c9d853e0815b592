package io.redjay.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A real, empty PostgreSQL on a free loopback port, for testing a second-level cache. It ends with the JVM, however that
 * dies. The environment variable {@code REDJAY_TESTKIT_POSTGRES} names the {@code postgres} program.
 */
public final class PostgresServer implements AutoCloseable {
    private static final String VARIABLE = "REDJAY_TESTKIT_POSTGRES";

    private final int port;
    private final ServerProcess process;

    private PostgresServer(int port, ServerProcess process) {
        this.port = port;
        this.process = process;
    }

    /**
     * Returns once the server takes connections. It does not sync its files.
     *
     * @param serverArguments such as {@code "-c", "max_connections=200"}
     */
    public static PostgresServer start(String... serverArguments) {
        String program = System.getenv(VARIABLE);
        if (program == null || !Files.isExecutable(Path.of(program))) {
            throw new IllegalStateException("Set " + VARIABLE + " to the path of PostgreSQL's postgres program, such as"
                    + " /usr/lib/postgresql/17/bin/postgres. It is now: " + program);
        }
        int port = Ports.reserve();
        List<String> command = new ArrayList<>(List.of(
                "/bin/sh",
                "-c",
                ServerProcess.script("postgres.sh"),
                "redjay-postgres",
                Path.of(program).toAbsolutePath().toString(),
                Integer.toString(port)));
        command.addAll(List.of(serverArguments));
        PostgresServer server = new PostgresServer(port, ServerProcess.launch(command, null));
        if (!server.process.awaitReady()) {
            String log = server.process.log();
            server.close();
            throw new IllegalStateException("PostgreSQL did not start:\n" + log);
        }
        return server;
    }

    /** The JDBC URL of the database {@code postgres}, as its superuser, who needs no password. */
    public String jdbcUrl() {
        return jdbcUrl("postgres");
    }

    /** The JDBC URL of a database that the caller has created. */
    public String jdbcUrl(String database) {
        return "jdbc:postgresql://" + Ports.LOOPBACK + ":" + port + "/" + database + "?user=postgres";
    }

    /** Ends the server and removes its files. */
    @Override
    public void close() {
        // A killed server would leave its shared memory behind.
        process.signal("QUIT");
        Poll.until("PostgreSQL to end", () -> process.isAlive() ? Optional.of("it still runs") : Optional.empty());
        process.close();
        Ports.release(port);
    }
}
