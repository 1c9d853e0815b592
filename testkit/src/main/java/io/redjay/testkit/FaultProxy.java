package io.redjay.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A loopback TCP proxy in front of one server, for network faults that hit some clients and spare others. Faults apply
 * to open connections and to new ones. It is safe to use from several threads.
 *
 * <p>A cluster node announces its own port, so a client that discovers the topology goes around the proxy. For a
 * cluster, see {@link RedisCluster#startProxied}.
 */
public final class FaultProxy implements NetworkFaults, AutoCloseable {
    private static final int BACKLOG = 1_024;

    private final InetSocketAddress target;
    private final ServerSocket listener;
    private final Valve requests = new Valve();
    private final Valve replies = new Valve();
    private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();

    private FaultProxy(int targetPort, ServerSocket listener) {
        this.target = Ports.address(targetPort);
        this.listener = listener;
    }

    /** Starts a proxy that passes everything on, until told otherwise. */
    public static FaultProxy to(RedisServer server) {
        return to(server.port(), listen());
    }

    static FaultProxy to(int targetPort, ServerSocket listener) {
        FaultProxy proxy = new FaultProxy(targetPort, listener);
        Thread acceptor = new Thread(proxy::acceptUntilClosed, "redjay-testkit-proxy-" + proxy.port());
        acceptor.setDaemon(true);
        acceptor.start();
        return proxy;
    }

    /** Takes a port before the server starts, so that the server can announce it. */
    static ServerSocket listen() {
        try {
            return new ServerSocket(0, BACKLOG, Ports.address(0).getAddress());
        } catch (IOException e) {
            throw new UncheckedIOException("Could not listen on " + Ports.LOOPBACK, e);
        }
    }

    static void stopListening(ServerSocket listener) {
        try {
            listener.close();
        } catch (IOException alreadyBroken) {
            // The port is released all the same.
        }
    }

    /** Returns {@code redis://127.0.0.1:port}. */
    public URI uri() {
        return URI.create("redis://" + host() + ":" + port());
    }

    /** Returns {@code 127.0.0.1}, the only address that the proxy listens on. */
    public String host() {
        return Ports.LOOPBACK;
    }

    /** Returns the port for clients. */
    public int port() {
        return listener.getLocalPort();
    }

    @Override
    public void silence() {
        of(Callers.CLIENTS).silence();
    }

    @Override
    public void holdReplies() {
        of(Callers.CLIENTS).holdReplies();
    }

    /** Delivers the held bytes in order. A {@linkplain #delay delay} stays, as does a fault for one user. */
    @Override
    public void resume() {
        of(Callers.CLIENTS).resume();
    }

    @Override
    public void cutConnections() {
        of(Callers.CLIENTS).cutConnections();
    }

    /**
     * Returns faults that hit only the clients that sign in as this ACL user, and are set and ended apart from the
     * proxy's own. The proxy reads the name from {@code AUTH} or {@code HELLO}, so this does not work under TLS.
     */
    public NetworkFaults forUser(String name) {
        return of(new Callers.User(name));
    }

    NetworkFaults of(Callers callers) {
        return new NetworkFaults() {
            @Override
            public void silence() {
                requests.shut(callers);
                replies.shut(callers);
            }

            @Override
            public void holdReplies() {
                replies.shut(callers);
                requests.open(callers);
            }

            @Override
            public void resume() {
                requests.open(callers);
                replies.open(callers);
            }

            @Override
            public void cutConnections() {
                List.copyOf(connections).stream().filter(callers::include).forEach(ProxiedConnection::close);
            }
        };
    }

    void resumeAll() {
        requests.openForAll();
        replies.openForAll();
    }

    /**
     * Delays the bytes that arrive from now on by this much in each direction, give or take a millisecond. Packets wait
     * side by side, so a pipeline pays once. {@link Duration#ZERO} ends the delay.
     */
    public void delay(Duration oneWay) {
        if (oneWay.isNegative()) {
            throw new IllegalArgumentException("A delay cannot be negative: " + oneWay);
        }
        requests.delay(oneWay);
        replies.delay(oneWay);
    }

    /** Stops listening and cuts every connection. The server runs on. */
    @Override
    public void close() {
        stopListening(listener);
        List.copyOf(connections).forEach(ProxiedConnection::close);
    }

    private void acceptUntilClosed() {
        try {
            while (true) {
                Socket client = listener.accept();
                ProxiedConnection connection = new ProxiedConnection(client, connections::remove);
                connections.add(connection);
                connection.start(target, requests, replies);
            }
        } catch (IOException e) {
            if (!listener.isClosed()) {
                throw new UncheckedIOException("The proxy at " + uri() + " stopped accepting connections", e);
            }
        } finally {
            // Also catches a connection that was accepted while another thread closed the proxy.
            close();
        }
    }
}
