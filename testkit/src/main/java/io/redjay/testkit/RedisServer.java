package io.redjay.testkit;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;
import redis.clients.jedis.params.ShutdownParams;

/**
 * A real Redis or Valkey process on a free loopback port, alone or as a node of a {@link RedisCluster}. It persists
 * nothing, and does not outlive the JVM. It is safe to use from several threads.
 *
 * <p>The program is the one named by the system property {@code redjay.testkit.server}, else by the environment
 * variable {@code REDJAY_TESTKIT_SERVER}, else a {@code redis-server} or {@code valkey-server} 7+ on the PATH.
 */
public final class RedisServer implements RedisDeployment {
    private static final int PORT_ATTEMPTS = 10;
    private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(10);

    private final ServerCommand command;
    private final int port;
    private final int busPort;
    private final int tlsPort;
    private volatile ServerProcess process;
    private volatile boolean frozen;
    private boolean closed;

    private RedisServer(ServerCommand command, IntSupplier ports) {
        this.tlsPort = command.usesTls() ? ports.getAsInt() : 0;
        this.command = command.usesTls() ? command.plus(ServerCommand.TLS_PORT, Integer.toString(tlsPort)) : command;
        this.port = ports.getAsInt();
        this.busPort = command.clustered() ? ports.getAsInt() : 0;
        this.process = ServerProcess.launch(this.command.on(port, busPort), null);
    }

    /**
     * Starts a single server, and returns when it accepts connections. Given a {@code --tls-cert-file}, it also gets a
     * TLS port, which {@link #uri()} then names.
     *
     * @param serverArguments as on the server's command line, such as {@code "--maxmemory", "10mb"}
     * @throws IllegalStateException if there is no usable server program, or it does not start
     */
    public static RedisServer start(String... serverArguments) {
        return start(ServerCommand.of(false, serverArguments), Ports::reserve);
    }

    static RedisServer start(ServerCommand command, IntSupplier ports) {
        for (int attempt = 1; ; attempt++) {
            RedisServer server = new RedisServer(command, ports);
            boolean ready = false;
            try {
                ready = server.process.awaitReady();
                if (ready) {
                    return server;
                }
                // Another process can take a port between our check and the server's bind.
                if (attempt == PORT_ATTEMPTS || !server.log().contains("in use")) {
                    throw server.failedToStart();
                }
            } finally {
                if (!ready) {
                    server.close();
                }
            }
        }
    }

    /** Returns the server program that the testkit runs. Throws {@link IllegalStateException} if there is none. */
    public static Path program() {
        return ServerBinary.find();
    }

    /** Returns {@code 127.0.0.1}, the only address that the server listens on. */
    public String host() {
        return Ports.LOOPBACK;
    }

    /** Returns the port for clients without TLS, which a server with TLS has too. */
    public int port() {
        return port;
    }

    /** Returns the id of the server's process, which changes on {@link #restart()}. */
    public long pid() {
        return process.pid();
    }

    /** Returns whether the process exists, frozen or not. */
    public boolean isRunning() {
        return process.isAlive();
    }

    /** Returns what the server has logged since it last started, or nothing once it is closed. */
    public String log() {
        return process.log();
    }

    /** Opens a plain RESP2 connection, logged in if the server has {@code --requirepass}. The caller closes it. */
    public Jedis connect() {
        return connect(COMMAND_TIMEOUT);
    }

    Jedis connect(Duration timeout) {
        return new Jedis(
                new HostAndPort(host(), port),
                DefaultJedisClientConfig.builder()
                        .serverDefaultProtocol()
                        .timeoutMillis((int) timeout.toMillis())
                        .password(password())
                        .build());
    }

    /** Stops the process with SIGSTOP. Its sockets stay open and new connections succeed, but nothing answers. */
    public synchronized void freeze() {
        if (!isRunning()) {
            throw new IllegalStateException("Cannot freeze " + this + ": it is not running");
        }
        frozen = true;
        process.signal("STOP");
    }

    /** Lets a frozen process continue. Does nothing to any other, so it is safe in a {@code finally} block. */
    public synchronized void thaw() {
        process.signal("CONT");
        frozen = false;
    }

    /** Ends the process with SIGKILL, and returns when it is gone. */
    public synchronized void kill() {
        process.kill();
        frozen = false;
    }

    /**
     * Kills the process if it runs, and starts another on the same port with no data. A cluster node keeps its identity
     * and rejoins a little later: see {@link RedisCluster#awaitHealthy()}.
     */
    public synchronized void restart() {
        restartFrom(process.file(command.identityFile()));
    }

    /**
     * Shuts the server down, saving its data, and starts another on the same port that loads them. A server that is dead
     * or frozen saves nothing, and so comes back with what it last wrote to disk, as under {@code --appendonly yes}.
     */
    public synchronized void restartWithData() {
        if (isAwake()) {
            try (Jedis jedis = connect()) {
                jedis.shutdown(ShutdownParams.shutdownParams().save());
            }
        }
        restartFrom(process.file("."));
    }

    private void restartFrom(Path inherited) {
        if (closed) {
            throw new IllegalStateException("Cannot restart " + this + ": it is closed");
        }
        kill();
        ServerProcess previous = process;
        process = ServerProcess.launch(command.on(port, busPort), inherited);
        previous.close();
        if (!process.awaitReady()) {
            throw failedToStart();
        }
    }

    /** Has the server close every client's connection, subscribers included. Replication links stay. */
    public void killClientConnections() {
        try (Jedis jedis = connect()) {
            jedis.clientKill(new ClientKillParams().type(ClientType.NORMAL));
            jedis.clientKill(new ClientKillParams().type(ClientType.PUBSUB));
        }
    }

    /** Has the server forget its Lua scripts, as it does in a restart. */
    public void flushScripts() {
        try (Jedis jedis = connect()) {
            jedis.scriptFlush();
        }
    }

    @Override
    public URI uri() {
        return URI.create(scheme() + "://" + host() + ":" + clientPort());
    }

    /** Returns this server. For a cluster node's role, ask the {@link RedisCluster}. */
    @Override
    public List<RedisServer> primaries() {
        return List.of(this);
    }

    /** Returns this server. For the owner of a key in a cluster, ask the {@link RedisCluster}. */
    @Override
    public RedisServer primaryOf(byte[] key) {
        return this;
    }

    @Override
    public void flushAll() {
        try (Jedis jedis = connect()) {
            jedis.flushAll();
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            process.close();
            Ports.release(port);
            Ports.release(busPort);
            Ports.release(tlsPort);
        }
    }

    /** Returns {@code host:port}. */
    @Override
    public String toString() {
        return host() + ":" + port;
    }

    int busPort() {
        return busPort;
    }

    String scheme() {
        return command.usesTls() ? "rediss" : "redis";
    }

    /** The port in URIs. */
    int clientPort() {
        return command.usesTls() ? tlsPort : port;
    }

    /** The port by which the cluster and its clients know this node. */
    int announcedPort() {
        return announced(ServerCommand.ANNOUNCED_PORT, port);
    }

    int announcedBusPort() {
        return announced(ServerCommand.ANNOUNCED_BUS_PORT, busPort);
    }

    private int announced(String option, int actual) {
        String value = command.valueOf(option);
        return value == null ? actual : Integer.parseInt(value);
    }

    @Nullable
    String password() {
        return command.password();
    }

    /** Whether a command is worth sending: the process is neither dead nor frozen. */
    boolean isAwake() {
        return !frozen && isRunning();
    }

    private IllegalStateException failedToStart() {
        return new IllegalStateException(
                "The server did not start: " + String.join(" ", command.on(port, busPort)) + "\n" + log());
    }
}
