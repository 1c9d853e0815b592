package io.redjay.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A server's command line: the testkit's defaults, then the caller's arguments, which override them. */
record ServerCommand(Path program, Mode mode, List<String> arguments) {
    static final String NODE_FILE = "nodes.conf";
    static final String ANNOUNCED_PORT = "--cluster-announce-port";
    static final String ANNOUNCED_BUS_PORT = "--cluster-announce-bus-port";

    static final String TLS_PORT = "--tls-port";

    private static final String SENTINEL_FILE = "sentinel.conf";
    /** A Sentinel must have a file to write to. One that it wrote in an earlier run names a directory that is gone. */
    private static final String WITH_SENTINEL_FILE =
            "kept=$(grep -sv '^dir ' $0); printf '%s\\n' \"$kept\" >$0; exec \"$@\"";

    enum Mode {
        SERVER,
        CLUSTER_NODE,
        SENTINEL
    }

    /** The testkit could not reach, watch or clean up after a server that had these changed. */
    private static final Set<String> RESERVED = Set.of(
            "--bind",
            "--cluster-config-file",
            "--cluster-port",
            "--daemonize",
            "--dir",
            "--logfile",
            "--loglevel",
            "--port",
            TLS_PORT);

    static ServerCommand of(boolean clustered, String... arguments) {
        return of(clustered ? Mode.CLUSTER_NODE : Mode.SERVER, arguments);
    }

    static ServerCommand sentinel(String... arguments) {
        return of(Mode.SENTINEL, arguments);
    }

    private static ServerCommand of(Mode mode, String... arguments) {
        if (arguments.length > 0 && !arguments[0].startsWith("--")) {
            throw new IllegalArgumentException(
                    "Server arguments begin with an option, as in \"--maxmemory\", \"10mb\", " + "but the first is \""
                            + arguments[0] + "\"");
        }
        for (String argument : arguments) {
            String option = argument.toLowerCase(Locale.ROOT).split(" ", 2)[0];
            if (RESERVED.contains(option)) {
                throw new IllegalArgumentException("The testkit sets " + option + " itself: leave it out");
            }
        }
        return new ServerCommand(ServerBinary.find(), mode, List.of(arguments));
    }

    ServerCommand plus(String option, String value) {
        List<String> all = new ArrayList<>(arguments);
        Collections.addAll(all, option, value);
        return new ServerCommand(program, mode, List.copyOf(all));
    }

    boolean clustered() {
        return mode == Mode.CLUSTER_NODE;
    }

    boolean usesTls() {
        return valueOf("--tls-cert-file") != null;
    }

    /** The file by which a restarted process knows who it is. */
    String identityFile() {
        return mode == Mode.SENTINEL ? SENTINEL_FILE : NODE_FILE;
    }

    List<String> on(int port, int busPort) {
        List<String> line = new ArrayList<>(
                mode == Mode.SENTINEL
                        ? List.of(
                                "/bin/sh",
                                "-c",
                                WITH_SENTINEL_FILE,
                                SENTINEL_FILE,
                                program.toString(),
                                SENTINEL_FILE,
                                "--sentinel")
                        : List.of(program.toString()));
        Collections.addAll(line, "--bind", Ports.LOOPBACK, "--port", Integer.toString(port));
        Collections.addAll(line, "--save", "", "--appendonly", "no");
        // By default a primary waits five seconds for more replicas before it sends its data.
        Collections.addAll(line, "--repl-diskless-sync-delay", "0");
        if (usesTls()) {
            Collections.addAll(line, "--tls-replication", "yes", "--tls-cluster", "yes");
        }
        if (clustered()) {
            Collections.addAll(line, "--cluster-enabled", "yes", "--cluster-port", Integer.toString(busPort));
            Collections.addAll(line, "--cluster-config-file", NODE_FILE);
            Collections.addAll(line, "--cluster-node-timeout", "5000");
            // Roles change only when a test asks, or a primary fails.
            Collections.addAll(line, "--cluster-allow-replica-migration", "no");
            // CLUSTER SLOTS hides a replica until it has received something, if only a ping.
            Collections.addAll(line, "--repl-ping-replica-period", "1");
        }
        String password = password();
        if (password != null) {
            Collections.addAll(line, "--masterauth", password);
        }
        line.addAll(arguments);
        return line;
    }

    @Nullable
    String password() {
        return valueOf("--requirepass");
    }

    @Nullable
    String valueOf(String name) {
        int option = arguments.lastIndexOf(name);
        return option >= 0 && option + 1 < arguments.size() ? arguments.get(option + 1) : null;
    }
}
