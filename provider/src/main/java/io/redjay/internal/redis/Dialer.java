package io.redjay.internal.redis;

import io.redjay.internal.settings.ServerAddress.Endpoint;
import io.redjay.spi.Credentials;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.cache.CacheException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.util.IOUtils;

/**
 * Takes one connection from an address to a wire that is signed in, and says why if it cannot. It keeps the TCP socket:
 * closing that never blocks, whereas closing a TLS socket waits for a writer that a frozen server holds up.
 */
final class Dialer {
    /** Under a second, where the kernel's own pauses between attempts grow past that. */
    private static final long PROBE_CONNECT_MILLIS = 750;

    private static final long REPLICA_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    record Dialed(Wire wire, Handshake handshake) {}

    /** How far the attempt has come, and what silence there means. */
    private enum Stage {
        CREDENTIALS(": redjay.credentials-provider had not returned"),
        RESOLVING(": its host name was not resolved"),
        CONNECTING(""),
        SECURING(", in the TLS handshake. If that port has no TLS, start redjay.uri with redis://"),
        GREETING("");

        private final String hint;

        Stage(String hint) {
            this.hint = hint;
        }
    }

    private final Node node;
    private final Router router;
    private volatile Stage stage = Stage.CONNECTING;
    private @Nullable Socket socket;
    private boolean hungUp;

    Dialer(Node node, Router router) {
        this.node = node;
        this.router = router;
    }

    /** @throws UnavailableException in an outage; any other CacheException is a refusal */
    Dialed dial(Lane lane) {
        // Ends before the callers' time-outs, so that they learn the reason.
        long patientUntil = System.nanoTime() + router.timeout().toNanos() / 5 * 4;
        try {
            while (true) {
                Dialed dialed = attempt(lane);
                if (!node.needsPrimary() || !dialed.handshake().server().isLoneReplica()) {
                    return dialed;
                }
                // In a failover, the name or the Sentinels soon lead to the new primary.
                if (node.isDown() || patientUntil - System.nanoTime() < REPLICA_PAUSE_NANOS) {
                    throw new UnavailableException(
                            "Redis at " + where() + " is a replica. Unless a failover is under way, point redjay.uri"
                                    + " at the primary; the JVM remembers a host name's address for"
                                    + " networkaddress.cache.ttl.",
                            null);
                }
                dropSocket();
                LockSupport.parkNanos(this, REPLICA_PAUSE_NANOS);
            }
        } catch (CacheException e) {
            throw e;
        } catch (IOException | RuntimeException | Error e) {
            throw explain(e);
        }
    }

    private Dialed attempt(Lane lane) throws IOException {
        stage = Stage.CREDENTIALS;
        Credentials credentials = node.login().forNewConnection();
        stage = Stage.RESOLVING;
        List<InetAddress> addresses = new ArrayList<>(router.sockets().resolve(node.address()));
        stage = Stage.CONNECTING;
        Socket connected = connect(addresses);
        stage = Stage.SECURING;
        Wire wire = new Wire(router.sockets().secure(connected, node.address()));
        stage = Stage.GREETING;
        Handshake handshake =
                Handshake.perform(wire, node, credentials, router.settings().database(), lane);
        if (node.isDown()) {
            handshake.checkReadiness(wire, node);
        }
        return new Dialed(wire, handshake);
    }

    private Socket connect(List<InetAddress> addresses) throws IOException {
        // Shuffled, so that an address which accepts and then stays silent is not the first every time.
        Collections.shuffle(addresses);
        long share = Math.max(1, router.timeout().toMillis() / addresses.size());
        int millis = (int) (node.isDown() ? Math.min(share, PROBE_CONNECT_MILLIS) : share);
        int port = router.sockets().target(node.address()).port();
        for (int i = 0; ; i++) {
            Socket next = newSocket();
            try {
                Sockets.prepare(next);
                next.connect(new InetSocketAddress(addresses.get(i), port), millis);
                return next;
            } catch (IOException e) {
                if (i == addresses.size() - 1) {
                    throw e;
                }
            }
        }
    }

    private synchronized Socket newSocket() throws SocketException {
        if (hungUp) {
            throw new SocketException("Socket closed");
        }
        dropSocket();
        Socket created = router.sockets().usesTls() ? new TlsCarrier() : new Socket();
        socket = created;
        return created;
    }

    private synchronized void dropSocket() {
        IOUtils.closeQuietly(socket);
    }

    /** Ends the attempt, or the connection that came of it, with all I/O that waits on it. Never blocks. */
    synchronized void hangUp() {
        hungUp = true;
        dropSocket();
    }

    /** Null until it is connected. */
    synchronized @Nullable InetAddress peer() {
        return socket == null ? null : socket.getInetAddress();
    }

    UnavailableException timedOut() {
        return new UnavailableException(router.timedOut(node).getMessage() + stage.hint, null);
    }

    /** What will not mend itself is a refusal, and not an outage. */
    private CacheException explain(Throwable thrown) {
        String at = node.kind() + " at " + where();
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return new CacheException(
                        "The TLS certificate of " + at + " was not accepted (" + cause.getMessage()
                                + "). It must name that host or redjay.tls.server-name, and its issuer must be in"
                                + " redjay.tls.trust-store or else in the JVM's.",
                        thrown);
            }
        }
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (cause instanceof SSLException
                    && message.contains("fatal alert")
                    && !message.contains("internal_error")) {
                return new CacheException(
                        at + " refused the TLS handshake (" + message + "). If it asks for a client certificate,"
                                + " give one that it trusts as redjay.tls.key-store.",
                        thrown);
            }
            if (cause instanceof SSLException && message.contains("nrecognized SSL message")) {
                return new CacheException(at + " does not speak TLS. Start redjay.uri with redis://.", thrown);
            }
            if (cause instanceof JedisConnectionException && message.startsWith("Unknown reply")) {
                return new CacheException(
                        "The server at " + where() + " does not speak Redis's protocol. Check the port in redjay.uri"
                                + (router.sockets().usesTls() ? "." : ", and start it with rediss:// for TLS."));
            }
        }
        return new UnavailableException("Cannot connect to " + at + ". " + advice(thrown), thrown);
    }

    private String advice(Throwable thrown) {
        if (thrown instanceof UnknownHostException) {
            return "The host is unknown; check redjay.uri, or give the name an address in redjay.address-map.";
        }
        if (stage == Stage.GREETING && !router.sockets().usesTls()) {
            return "It closed the connection; if it requires TLS, start redjay.uri with rediss://.";
        }
        return "Check that it is running, and redjay.uri.";
    }

    private String where() {
        Endpoint target = router.sockets().target(node.address());
        boolean mapped = !target.host().equals(node.address().getHost())
                || target.port() != node.address().getPort();
        return node + (mapped ? " (mapped to " + target + ")" : "");
    }
}
