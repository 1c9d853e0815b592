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
 * <p>A cluster node announces its own port, so a client that discovers the topology goes around the proxy.
 */
public final class FaultProxy implements AutoCloseable {
    private static final int BACKLOG = 1_024;

    private final InetSocketAddress target;
    private final ServerSocket listener;
    private final Valve requests = new Valve();
    private final Valve replies = new Valve();
    private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();

    private FaultProxy(RedisServer server) throws IOException {
        this.target = Ports.address(server.port());
        this.listener = new ServerSocket(0, BACKLOG, target.getAddress());
    }

    /** Starts a proxy that passes everything on, until told otherwise. */
    public static FaultProxy to(RedisServer server) {
        try {
            FaultProxy proxy = new FaultProxy(server);
            Thread acceptor = new Thread(proxy::acceptUntilClosed, "redjay-testkit-proxy-" + proxy.port());
            acceptor.setDaemon(true);
            acceptor.start();
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException("Could not listen on " + Ports.LOOPBACK, e);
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

    /** Holds all bytes both ways, and the news of a closed socket too. New connections are accepted, and silent. */
    public void silence() {
        requests.shut();
        replies.shut();
    }

    /** Holds the bytes from server to client, so that commands take effect and their callers do not hear of it. */
    public void holdReplies() {
        replies.shut();
        requests.open();
    }

    /** Delivers the held bytes in order, and holds no more. A {@linkplain #delay delay} stays. */
    public void resume() {
        requests.open();
        replies.open();
    }

    /** Closes every open connection at both ends, and drops its held bytes. Other faults stay. */
    public void cutConnections() {
        List.copyOf(connections).forEach(ProxiedConnection::close);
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
        try {
            listener.close();
        } catch (IOException alreadyBroken) {
            // The port is released all the same.
        }
        cutConnections();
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
