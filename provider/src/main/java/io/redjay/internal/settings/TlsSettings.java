package io.redjay.internal.settings;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How TLS connections are made.
 *
 * @param context gives the context for a new connection, and may read files to do so
 * @param serverName the name that every certificate must bear, or null for each server's own host
 * @param protocols empty for those that the context enables
 * @param cipherSuites empty for those that the context enables
 */
public record TlsSettings(
        Supplier<SSLContext> context,
        boolean verifyHostName,
        @Nullable String serverName,
        List<String> protocols,
        List<String> cipherSuites) {
    private static final List<Setting<Optional<String>>> FILES = List.of(
            Setting.TLS_TRUST_STORE,
            Setting.TLS_TRUST_STORE_PASSWORD,
            Setting.TLS_KEY_STORE,
            Setting.TLS_KEY_STORE_PASSWORD,
            Setting.TLS_PRIVATE_KEY);

    /** Returns null without TLS, and after noting a problem. */
    static @Nullable TlsSettings read(Scope manager, ClassLoader loader, Problems problems) {
        boolean hasFiles =
                FILES.stream().anyMatch(setting -> manager.get(setting).isPresent());
        boolean hasContext = manager.get(Setting.TLS_CONTEXT).isPresent();
        Optional<String> serverName = manager.get(Setting.TLS_SERVER_NAME);
        if (!manager.get(Setting.URI).tls()) {
            if (hasFiles || hasContext || serverName.isPresent()) {
                problems.add(
                        "redjay.uri",
                        "redjay.tls settings are given, but this address would connect without TLS;"
                                + " start it with rediss:// or rediss-sentinel://, or remove them");
            }
            return null;
        }
        if (hasFiles && hasContext) {
            problems.add("redjay.tls.context", "takes the place of the trust store and key store; remove it or them");
            return null;
        }
        Optional<Supplier<SSLContext>> context = hasContext
                ? problems.attempt(Setting.TLS_CONTEXT, new UserObjects(manager, loader)::tlsContext)
                : TlsFiles.read(manager, loader, problems);
        return context.map(source -> new TlsSettings(
                        source,
                        manager.get(Setting.TLS_VERIFY_HOST_NAME),
                        serverName.orElse(null),
                        manager.get(Setting.TLS_PROTOCOLS),
                        manager.get(Setting.TLS_CIPHER_SUITES)))
                .orElse(null);
    }
}
