package io.redjay.spring.boot;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.core.env.Environment;

/** {@code spring.data.redis.*}, read as Spring Boot reads it, for applications that do not have Spring Data Redis. */
record SpringRedisSettings(
        @Nullable String url,
        @DefaultValue("localhost") String host,
        @DefaultValue("6379") int port,
        @DefaultValue("0") int database,
        @Nullable String username,
        @Nullable String password,
        @Nullable Duration timeout,
        @DefaultValue Ssl ssl,
        @Nullable Sentinel sentinel,
        @Nullable Nodes cluster,
        @Nullable Nodes masterreplica) {

    record Ssl(
            @Nullable Boolean enabled,
            @Nullable String bundle,
            @DefaultValue("true") boolean verifyHostname) {}

    record Nodes(@DefaultValue List<String> nodes) {
        /** Of a primary and its replicas, Redjay uses only the primary. */
        Nodes first() {
            return new Nodes(nodes.stream().limit(1).toList());
        }
    }

    record Sentinel(
            @DefaultValue("") String master,
            @DefaultValue List<String> nodes,
            @Nullable String username,
            @Nullable String password) {}

    static SpringRedisSettings of(Environment environment) {
        return Binder.get(environment).bindOrCreate("spring.data.redis", SpringRedisSettings.class);
    }

    Servers servers(Function<String, SslBundle> bundles) {
        Optional<URI> address = address();
        Nodes several = cluster != null ? cluster : masterreplica == null ? null : masterreplica.first();
        List<String> nodes = sentinel != null ? sentinel.nodes() : several != null ? several.nodes() : List.of();
        String bundle = ssl.bundle() == null || ssl.bundle().isEmpty() ? null : ssl.bundle();
        boolean enabled = ssl.enabled() != null ? ssl.enabled() : bundle != null;
        return new Servers(
                nodes.isEmpty()
                        ? List.of(address.map(uri -> Servers.node(uri.getHost(), uri.getPort()))
                                .orElse(Servers.node(host, port)))
                        : nodes.stream().map(SpringRedisSettings::node).toList(),
                sentinel == null && cluster != null
                        ? 0
                        : address.map(SpringRedisSettings::databaseOf).orElse(database),
                address.map(SpringRedisSettings::loginOf).orElse(new Servers.Login(username, password)),
                sentinel == null
                        ? null
                        : new Servers.Sentinel(
                                sentinel.master(), new Servers.Login(sentinel.username(), sentinel.password())),
                enabled || urlHasTls(),
                enabled && bundle != null ? () -> bundles.apply(bundle) : null);
    }

    boolean urlHasTls() {
        return url != null && url.startsWith("rediss:");
    }

    /** Adds what holds whichever way the servers were found. */
    void addOptionsTo(Properties settings) {
        if (timeout != null && !timeout.isZero()) {
            settings.put(Servers.FALLBACK + "timeout", timeout);
        }
        settings.put(Servers.FALLBACK + "tls.verify-host-name", ssl.verifyHostname());
    }

    /** No message repeats the URL, and none has a cause that does, since it may hold a password. */
    private Optional<URI> address() {
        if (url == null || url.isBlank()) {
            return Optional.empty();
        }
        String remedy = "spring.data.redis.url must look like redis://user:password@host:6379/0, or rediss:// for TLS,"
                + " with special characters percent-encoded";
        URI parsed;
        try {
            parsed = new URI(url);
        } catch (URISyntaxException e) {
            throw new CacheException(remedy);
        }
        if (!url.matches("rediss?://.*")
                || parsed.getHost() == null
                || !parsed.getPath().matches("/?\\d{0,9}")) {
            throw new CacheException(remedy);
        }
        return Optional.of(parsed);
    }

    private static String node(String hostAndPort) {
        int colon = hostAndPort.lastIndexOf(':');
        return colon < 0
                ? hostAndPort
                : Servers.node(hostAndPort.substring(0, colon), -1) + hostAndPort.substring(colon);
    }

    private static int databaseOf(URI address) {
        return address.getPath().length() > 1
                ? Integer.parseInt(address.getPath().substring(1))
                : 0;
    }

    private static Servers.Login loginOf(URI address) {
        String[] parts = address.getUserInfo() == null
                ? new String[] {""}
                : address.getUserInfo().split(":", 2);
        return new Servers.Login(parts.length == 2 ? parts[0] : null, parts[parts.length - 1]);
    }

    @Override
    public String toString() {
        return "spring.data.redis";
    }
}
