package io.redjay.internal.redis;

import io.redjay.spi.Credentials;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Signs in on a new wire.
 *
 * @param credentials those that the server accepted, if any were given
 * @param trackingRefusal the server's words, if it would not track keys for this connection
 */
record Handshake(
        ServerInfo server,
        @Nullable Credentials credentials,
        @Nullable String trackingRefusal) {
    private static final int OLDEST_MAJOR_VERSION = 7;
    private static final Pattern VERSION = Pattern.compile("redis_version:(\\S+)");

    /** Proxies in front of Redis say it in words of their own. */
    private static final Pattern BAD_LOGIN =
            Pattern.compile("WRONGPASS|NOAUTH|ERR (?i:invalid (username|password)|.*(without any|but no) password)");

    /** @throws CacheException if the server answers, but will not or cannot serve us */
    static Handshake perform(Wire wire, Node node, @Nullable Credentials first, int database, Lane lane)
            throws IOException {
        Credentials credentials = first;
        String name = node.router().clientName(lane);
        Object hello = call(wire, hello(credentials, name));
        if (isBadLogin(hello)) {
            credentials = node.login().afterRejection(first);
            hello = Objects.equals(credentials, first) ? hello : call(wire, hello(credentials, name));
        }
        if (hello instanceof ErrorReply error) {
            throw refusal(wire, node, error, credentials);
        }
        node.login().accepted();
        ServerInfo server = ServerInfo.parse(hello);
        checkKind(server, node);
        if (node.isSentinel()) {
            return new Handshake(server, credentials, null);
        }
        if (database != 0) {
            select(wire, node, database);
        }
        // NOLOOP and REDIRECT both lose invalidations, so this is plain tracking on the data connection.
        if (lane == Lane.TRACKED && call(wire, Command.of("CLIENT", "TRACKING", "ON")) instanceof ErrorReply error) {
            checkNotPassing(error, node);
            return new Handshake(server, credentials, error.message());
        }
        return new Handshake(server, credentials, null);
    }

    /** A server that is loading its data, or whose cluster is down, signs us in all the same. */
    void checkReadiness(Wire wire, Node node) throws IOException {
        if (call(wire, Command.of("PING")) instanceof ErrorReply error) {
            checkNotPassing(error, node);
        }
        if (!node.isSentinel()) {
            // Only for its wait: a server that has paused writes holds back any script, and answers the rest.
            call(wire, Command.of("EVAL", "return", "0"));
        }
        if (server.cluster()
                && call(wire, ClusterInfo.COMMAND) instanceof byte[] info
                && !ClusterInfo.isHealthy(info)) {
            throw notReady(node, "its cluster is down");
        }
    }

    private static void checkKind(ServerInfo server, Node node) {
        if (node.isSentinel() && !server.sentinel()) {
            throw new CacheException("The server at " + node + " is not a Sentinel. Give the Sentinels' addresses in"
                    + " redjay.uri, or start it with redis://.");
        }
        if (!node.isSentinel() && server.sentinel()) {
            throw new CacheException("The server at " + node + " is a Sentinel. Write redjay.uri as"
                    + " redis-sentinel://host:port#primary-name.");
        }
        if (!node.isSentinel() && server.isOlderThan(OLDEST_MAJOR_VERSION, 0)) {
            throw tooOld(node, "version " + server.version());
        }
    }

    private static void select(Wire wire, Node node, int database) throws IOException {
        if (call(wire, Command.of("SELECT", Integer.toString(database))) instanceof ErrorReply error) {
            checkNotPassing(error, node);
            throw new CacheException(
                    error.code().equals("NOPERM")
                            ? "Redis at " + node + " does not let this user choose database " + database
                                    + ". Add +select to its ACL."
                            : "Redis at " + node + " has no database " + database + " (" + error.message()
                                    + "). Change or remove the database number in redjay.uri.");
        }
    }

    private static void checkNotPassing(ErrorReply error, Node node) {
        if (Retries.isPassing(error)) {
            throw notReady(node, error.message());
        }
    }

    private static UnavailableException notReady(Node node, String why) {
        return new UnavailableException(node.kind() + " at " + node + " is not ready: " + why, null);
    }

    private static Command hello(@Nullable Credentials credentials, String name) {
        List<String> words = new ArrayList<>(List.of("HELLO", "3"));
        if (credentials != null) {
            words.addAll(List.of("AUTH", Login.userOf(credentials), credentials.password()));
        }
        words.addAll(List.of("SETNAME", name));
        return Command.of(words.toArray(String[]::new));
    }

    private static boolean isBadLogin(@Nullable Object reply) {
        return reply instanceof ErrorReply error
                && !isUnknownCommand(error)
                && BAD_LOGIN.matcher(error.message()).lookingAt();
    }

    private static boolean isUnknownCommand(ErrorReply error) {
        return error.message().startsWith("ERR unknown command");
    }

    // An error may quote the command's arguments, the password among them.
    private static CacheException refusal(Wire wire, Node node, ErrorReply error, @Nullable Credentials credentials)
            throws IOException {
        String at = node.kind() + " at " + node;
        if (isBadLogin(error)) {
            return new CacheException(at + " did not accept the user name and password (" + error.code() + "). "
                    + node.login().remedy());
        }
        if (error.code().equals("NOPROTO") || isUnknownCommand(error)) {
            Matcher version = VERSION.matcher(
                    call(wire, Command.of("INFO", "server")) instanceof byte[] info ? Request.text(info) : "");
            return tooOld(node, version.find() ? "version " + version.group(1) + ", without RESP3" : "without RESP3");
        }
        String said = credentials == null || credentials.password().isEmpty()
                ? error.message()
                : error.message().replace(credentials.password(), "...");
        String message = at + " refused the connection: " + said;
        return List.of("DENIED", "NOPERM").contains(error.code())
                ? new CacheException(message)
                : new UnavailableException(message, null);
    }

    private static CacheException tooOld(Node node, String found) {
        return new CacheException(
                "The server at " + node + " is Redis " + found + ". Redjay needs Redis 7.0 or later, or Valkey.");
    }

    private static @Nullable Object call(Wire wire, Command command) throws IOException {
        try {
            wire.write(command);
            wire.flush();
        } catch (IOException closedAlready) {
            // The server has usually said why, as when it has too many clients, and reading finds that.
        }
        return wire.read();
    }
}
