package io.redjay.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.ConfigValue;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code redis://[user:password@]host[:port][,host[:port]…][/db]}, and the Sentinel form that ends in
 * {@code #primary-name}. {@link URI} cannot: it gives up on several hosts and on underscores, and its errors quote the
 * password.
 */
final class ServerUri {
    private static final int DEFAULT_PORT = 6379;
    private static final int DEFAULT_SENTINEL_PORT = 26_379;
    private static final Pattern SCHEME = Pattern.compile("rediss?(-sentinel)?");

    /** Stands for a URI so malformed that its secret cannot be told from the rest. */
    private static final URI HIDDEN = URI.create("redjay:hidden");

    /**
     * The credentials run to the last {@code @}, so that one inside a password, or a slash, needs no encoding.
     * Without a colon they are a password, as for redis-cli.
     */
    private static final Pattern PARTS = Pattern.compile(
            "(?<scheme>[A-Za-z][\\w+.:-]*)://(?:(?:(?<user>[^:]*):)?(?<password>.*)@)?(?<servers>[^@]*)",
            Pattern.DOTALL);

    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?i)[?&;,]\\w*(password|pass|pwd|auth)=");
    private static final Pattern ENDPOINT = Pattern.compile(
            "(?:\\[(?<ipv6>[\\p{XDigit}.]*:[\\p{XDigit}:.]+(?:%[\\w.-]+)?)]|(?<name>[\\w.-]+))(?::(?<port>.*))?");

    private ServerUri() {}

    /** Returns whether a URI is meant as a server's address, be it a valid one or not. */
    static boolean hasRedisScheme(URI uri) {
        return uri.getScheme() != null
                && uri.getScheme().toLowerCase(Locale.ROOT).startsWith("redis");
    }

    static ServerAddress parse(String uri) {
        Matcher parts = PARTS.matcher(uri);
        String scheme = parts.matches() ? parts.group("scheme").toLowerCase(Locale.ROOT) : "";
        if (!SCHEME.matcher(scheme).matches()) {
            throw new Refusal("an address starts with redis://, or redis-sentinel:// for Sentinels;"
                    + " with TLS, rediss:// or rediss-sentinel://");
        }
        boolean sentinel = scheme.endsWith("-sentinel");
        String[] serversAndName = parts.group("servers").split("#", 2);
        if (parts.group("servers").contains("?")
                || (!sentinel && serversAndName.length > 1)
                || hasPasswordOption(uri)) {
            throw new Refusal("the address takes no options after ?, and only redis-sentinel:// takes a #name;"
                    + " use settings such as redjay.password");
        }
        if (sentinel && (serversAndName.length == 1 || serversAndName[1].isBlank())) {
            throw new Refusal("a Sentinel address ends in the name of the primary, as in"
                    + " redis-sentinel://host:26379#mymaster; in a .conf file, put it in double quotes");
        }
        String[] hostsAndDatabase = serversAndName[0].split("/", 2);
        List<Endpoint> seeds = Stream.of(hostsAndDatabase[0].split(",|%2[Cc]", -1))
                .map(host -> endpoint(Values.strip(host), sentinel ? DEFAULT_SENTINEL_PORT : DEFAULT_PORT))
                .toList();
        return new ServerAddress(
                seeds,
                scheme.startsWith("rediss"),
                decode(parts.group("user")),
                decode(parts.group("password")),
                hostsAndDatabase.length == 1 ? 0 : database(hostsAndDatabase[1]),
                sentinel ? decode(serversAndName[1]) : null);
    }

    static Optional<String> hostAlone(ConfigValue value) {
        return Values.unlessEmpty(Values.text(value)).map(text -> {
            Matcher parts = ENDPOINT.matcher(text);
            if (!parts.matches() || parts.group("port") != null) {
                throw new Refusal("expected one host name, without a port or a wildcard");
            }
            return endpoint(text, DEFAULT_PORT).host();
        });
    }

    static URI withoutSecrets(URI uri) {
        String text = uri.toString();
        if (hasPasswordOption(text)) {
            return HIDDEN;
        }
        if (!text.contains("@") || SettingsFile.isLocal(uri)) {
            return uri;
        }
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            return HIDDEN;
        }
        if (parts.group("password").isEmpty()) {
            return uri;
        }
        // The colon stays, or the user would be read back as a password.
        String user = parts.group("user");
        String login = user == null || user.isEmpty() ? "" : user + ":@";
        try {
            return new URI(parts.group("scheme") + "://" + login + parts.group("servers"));
        } catch (URISyntaxException e) {
            return HIDDEN;
        }
    }

    private static boolean hasPasswordOption(String uri) {
        return PASSWORD_OPTION.matcher(uri).find();
    }

    static Endpoint endpoint(String text, int defaultPort) {
        Matcher parts = ENDPOINT.matcher(text);
        if (!parts.matches()) {
            throw new Refusal("expected host or host:port, with commas between servers and IPv6 in brackets");
        }
        String ipv6 = parts.group("ipv6");
        String port = parts.group("port");
        return new Endpoint(
                ipv6 == null ? parts.group("name") : ipv6.replace("%25", "%"), port == null ? defaultPort : port(port));
    }

    private static int port(String text) {
        int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65_535) {
            throw new Refusal("a port is a number from 1 to 65535; an IPv6 address goes in brackets");
        }
        return port;
    }

    private static int database(String text) {
        if (!text.matches("\\d{0,9}")) {
            throw new Refusal("only a database number may follow the servers; write redis:// once, before the first");
        }
        return text.isEmpty() ? 0 : Integer.parseInt(text);
    }

    private static @Nullable String decode(@Nullable String encoded) {
        if (encoded == null || encoded.isEmpty()) {
            return null;
        }
        String remedy = "a % in the address does not encode UTF-8; write it %25, or use redjay.password";
        String decoded;
        try {
            // URLDecoder reads forms, where a plus is a space.
            decoded = URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Refusal(remedy);
        }
        if (decoded.contains("\uFFFD")) {
            throw new Refusal(remedy);
        }
        return decoded;
    }
}
