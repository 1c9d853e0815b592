package io.redjay.spring.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslOptions;

/**
 * The Redis that the rest of the application uses.
 *
 * @param nodes each a host with or without its port; Sentinels if {@code sentinel} is given
 * @param bundle asked for each connection, so that it may be renewed
 */
record Servers(
        List<String> nodes,
        int database,
        Login login,
        @Nullable Sentinel sentinel,
        boolean tls,
        @Nullable Supplier<SslBundle> bundle) {
    static final String FALLBACK = "redjay.fallback.";

    record Login(@Nullable String username, @Nullable String password) {
        void addTo(Properties settings, String prefix) {
            settings.put(prefix + "username", username == null ? "" : username);
            settings.put(prefix + "password", password == null ? "" : password);
        }

        @Override
        public String toString() {
            return "Login[" + username + "]";
        }
    }

    record Sentinel(String primary, Login login) {}

    static String node(String host, int port) {
        String bracketed = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        return port < 0 ? bracketed : bracketed + ":" + port;
    }

    /** Adds these as fallbacks, which Redjay passes over if any of its own sources names a server. */
    void addTo(Properties settings) {
        String address = "://" + String.join(",", nodes) + "/" + database;
        if (sentinel != null) {
            address = "-sentinel" + address + "#"
                    + URLEncoder.encode(sentinel.primary(), UTF_8).replace("+", "%20");
            sentinel.login().addTo(settings, FALLBACK + "sentinel.");
        }
        settings.put(FALLBACK + "uri", (tls ? "rediss" : "redis") + address);
        login.addTo(settings, FALLBACK);
        if (bundle != null) {
            addTls(bundle, settings, FALLBACK);
        }
    }

    static void addTls(Supplier<SslBundle> bundle, Properties settings, String prefix) {
        settings.put(prefix + "tls.context", (Supplier<SSLContext>)
                () -> bundle.get().createSslContext());
        SslOptions options = bundle.get().getOptions();
        if (options.getEnabledProtocols() != null) {
            settings.putIfAbsent(prefix + "tls.protocols", options.getEnabledProtocols());
        }
        if (options.getCiphers() != null) {
            settings.putIfAbsent(prefix + "tls.cipher-suites", options.getCiphers());
        }
    }
}
