package io.redjay.internal.redis;

import io.redjay.internal.settings.ServerAddress;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * Signs in on a new wire.
 *
 * @param trackingRefusal the server's words, if it would not track keys for this connection
 */
record Handshake(ServerInfo server, @Nullable String trackingRefusal) {
    private static final int OLDEST_MAJOR_VERSION = 7;
    private static final Pattern VERSION = Pattern.compile("redis_version:(\\S+)");

    /** @throws CacheException if the server answers, but will not or cannot serve us */
    static Handshake perform(Wire wire, HostAndPort at, ServerAddress settings, Lane lane) throws IOException {
        Object hello = call(wire, hello(settings));
        if (hello instanceof ErrorReply error) {
            throw refusal(wire, at, error);
        }
        ServerInfo server = ServerInfo.parse(hello);
        if (server.majorVersion() < OLDEST_MAJOR_VERSION) {
            throw tooOld(at, "version " + server.version());
        }
        String database = Integer.toString(settings.database());
        if (settings.database() != 0 && call(wire, Command.of("SELECT", database)) instanceof ErrorReply error) {
            throw new CacheException("Redis at " + at + " has no database " + database + " (" + error.message()
                    + "). Change or remove the number at the end of redjay.uri.");
        }
        // NOLOOP and REDIRECT both lose invalidations, so this is plain tracking on the data connection.
        if (lane == Lane.TRACKED && call(wire, Command.of("CLIENT", "TRACKING", "ON")) instanceof ErrorReply error) {
            if (Router.isPassing(error)) {
                throw notReady(at, error.message());
            }
            return new Handshake(server, error.message());
        }
        return new Handshake(server, null);
    }

    /** A server that is loading its data, or whose cluster is down, signs us in all the same. */
    void checkReadiness(Wire wire, HostAndPort at) throws IOException {
        if (call(wire, Command.of("PING")) instanceof ErrorReply error && Router.isPassing(error)) {
            throw notReady(at, error.message());
        }
        if (server.cluster()
                && call(wire, ClusterInfo.COMMAND) instanceof byte[] info
                && !ClusterInfo.isHealthy(info)) {
            throw notReady(at, "its cluster is down");
        }
    }

    private static UnavailableException notReady(HostAndPort at, String why) {
        return new UnavailableException("Redis at " + at + " is not ready: " + why, null);
    }

    /** A certificate that we do not trust will not mend itself, so it is a refusal and not an outage. */
    static CacheException failure(HostAndPort at, Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return new CacheException(
                        "The TLS certificate of Redis at " + at + " was not accepted (" + cause.getMessage()
                                + "). It must name that host, and its issuer must be in the JVM's trust store.",
                        thrown);
            }
        }
        return new UnavailableException(
                "Cannot connect to Redis at " + at + ". Check that it is running, and redjay.uri.", thrown);
    }

    private static Command hello(ServerAddress settings) {
        List<String> words = new ArrayList<>(List.of("HELLO", "3"));
        if (settings.password() != null || settings.user() != null) {
            words.add("AUTH");
            words.add(Objects.requireNonNullElse(settings.user(), "default"));
            words.add(Objects.requireNonNullElse(settings.password(), ""));
        }
        words.addAll(List.of("SETNAME", "redjay"));
        return Command.of(words.toArray(String[]::new));
    }

    // An unknown command's error quotes its arguments, the password among them, so only the code is shown.
    private static CacheException refusal(Wire wire, HostAndPort at, ErrorReply error) throws IOException {
        if (error.code().equals("WRONGPASS") || error.code().equals("NOAUTH")) {
            return new CacheException("Redis at " + at + " did not accept the user name and password (" + error.code()
                    + "). Set them in redjay.uri, or as redjay.username and redjay.password.");
        }
        if (error.code().equals("NOPROTO") || error.message().startsWith("ERR unknown command")) {
            Matcher version = VERSION.matcher(
                    call(wire, Command.of("INFO", "server")) instanceof byte[] info ? Request.text(info) : "");
            return tooOld(at, version.find() ? "version " + version.group(1) + ", without RESP3" : "without RESP3");
        }
        String message = "Redis at " + at + " refused the connection: " + error.message();
        return error.code().equals("DENIED") ? new CacheException(message) : new UnavailableException(message, null);
    }

    private static CacheException tooOld(HostAndPort at, String found) {
        return new CacheException(
                "The server at " + at + " is Redis " + found + ". Redjay needs Redis 7.0 or later, or Valkey.");
    }

    private static @Nullable Object call(Wire wire, Command command) throws IOException {
        wire.write(command);
        wire.flush();
        return wire.read();
    }
}
