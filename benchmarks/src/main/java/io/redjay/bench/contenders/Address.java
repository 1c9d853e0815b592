package io.redjay.bench.contenders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.redjay.bench.measure.Stage;
import io.redjay.internal.settings.ServerAddress;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import io.redjay.internal.settings.Settings;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Properties;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.SslOptions;

/** A server's URI, read as Redjay reads it, so that every client signs in to the same database in the same way. */
public record Address(ServerAddress parts) {

    /** A bad one is a {@link javax.cache.CacheException} that does not quote it. */
    public static Address parse(String uri) {
        Properties settings = new Properties();
        settings.setProperty("redjay.uri", uri);
        settings.setProperty("redjay.use-system-settings", "false");
        return new Address(Settings.load(Settings.DEFAULT_URI, Address.class.getClassLoader(), settings)
                .address());
    }

    public static Address of(Stage stage) {
        return parse(stage.uri().toString());
    }

    /** The URI of one of the servers, with the password. */
    public URI uriOf(Endpoint server) {
        String user = encoded(requireNonNullElse(parts.user(), ""));
        String password = encoded(requireNonNullElse(parts.password(), ""));
        String login = user.isEmpty() && password.isEmpty() ? "" : user + ":" + password + "@";
        return URI.create(scheme() + login + server + (parts.database() == 0 ? "" : "/" + parts.database()));
    }

    public String scheme() {
        return parts.tls() ? "rediss://" : "redis://";
    }

    public DefaultJedisClientConfig.Builder jedis() {
        return DefaultJedisClientConfig.builder()
                .user(parts.user())
                .password(parts.password())
                .database(parts.database())
                .sslOptions(parts.tls() ? SslOptions.defaults() : null);
    }

    /** Takes the password out of a text that a library has written. */
    public String scrub(String text) {
        String password = parts.password();
        return password == null ? text : text.replace(password, "***").replace(encoded(password), "***");
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Without the user and the password. */
    @Override
    public String toString() {
        return parts.toString();
    }
}
