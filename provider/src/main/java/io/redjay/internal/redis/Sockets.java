package io.redjay.internal.redis;

import io.redjay.internal.settings.ConnectionSettings;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import io.redjay.internal.settings.TlsSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import redis.clients.jedis.HostAndPort;

/** Applies the settings to sockets: where a server is really reached, and TLS. */
record Sockets(ConnectionSettings settings) {
    Endpoint target(HostAndPort server) {
        return settings.addressMap().apply(new Endpoint(server.getHost(), server.getPort()));
    }

    /** May block. The JVM caches the answer for {@code networkaddress.cache.ttl}. */
    List<InetAddress> resolve(HostAndPort server) throws UnknownHostException {
        return List.of(InetAddress.getAllByName(target(server).host()));
    }

    boolean usesTls() {
        return settings.tls() != null;
    }

    static void prepare(Socket socket) throws IOException {
        socket.setKeepAlive(true);
        socket.setTcpNoDelay(true);
        // A close drops what is unsent, so that a write whose caller has given up does not arrive much later.
        socket.setSoLinger(true, 0);
    }

    /** Returns the socket to talk over. The certificate must name the server as it is known, not as it is mapped. */
    Socket secure(Socket connected, HostAndPort server) throws IOException {
        TlsSettings tls = settings.tls();
        if (tls == null) {
            return connected;
        }
        String name = Objects.requireNonNullElse(tls.serverName(), server.getHost());
        SSLSocket secure = (SSLSocket)
                tls.context().get().getSocketFactory().createSocket(connected, name, server.getPort(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(tls.verifyHostName() ? "HTTPS" : null);
        if (!tls.protocols().isEmpty()) {
            parameters.setProtocols(tls.protocols().toArray(String[]::new));
        }
        if (!tls.cipherSuites().isEmpty()) {
            parameters.setCipherSuites(tls.cipherSuites().toArray(String[]::new));
        }
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }
}
