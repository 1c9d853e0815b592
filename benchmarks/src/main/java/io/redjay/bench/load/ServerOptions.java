package io.redjay.bench.load;

import static java.util.Objects.requireNonNullElse;

import io.redjay.bench.contenders.Address;
import io.redjay.bench.study.Refusal;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import javax.cache.CacheException;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name the user's own Redis. */
public final class ServerOptions {
    private static final String VARIABLE = "REDJAY_URI";
    private static final String TRUST_STORE = "javax.net.ssl.trustStore";

    @Option(
            names = "--uri",
            paramLabel = "URI",
            description = "Your Redis: redis[s]://[user:password@]host[:port][/db]. " + VARIABLE
                    + " does the same, and keeps the password out of the process list.")
    @Nullable
    String uri;

    @Option(names = "--host", paramLabel = "HOST", description = "In place of --uri. Default: localhost.")
    @Nullable
    String host;

    @Option(names = "--port", paramLabel = "PORT", description = "In place of --uri. Default: 6379.")
    @Nullable
    Integer port;

    @Option(
            names = "--cacert",
            paramLabel = "FILE",
            description = "The certificates to trust for TLS, as PEM. Default: those that the JVM trusts.")
    @Nullable
    Path certificates;

    /** Whether the command line names a server. */
    public boolean given() {
        return uri != null || host != null || port != null;
    }

    /** From the command line, or else from the environment. */
    public Optional<Address> address() {
        Optional<Address> address;
        try {
            address = text().map(Address::parse);
        } catch (CacheException e) {
            // What comes before names a setting that the user has not typed.
            throw new Refusal("Bad address: " + String.valueOf(e.getMessage()).replaceFirst("(?s).*?\\): ", ""));
        }
        Refusal.unless(
                certificates == null
                        || address.filter(each -> each.parts().tls()).isPresent(),
                "--cacert needs an address that starts with rediss://.");
        return address;
    }

    private Optional<String> text() {
        if (host == null && port == null) {
            return Optional.ofNullable(uri)
                    .or(() -> Optional.ofNullable(System.getenv(VARIABLE)).filter(value -> !value.isBlank()));
        }
        Refusal.unless(uri == null, "Give either --uri, or --host and --port.");
        String name = requireNonNullElse(host, "localhost");
        Refusal.unless(!name.contains("/") && !name.contains("@"), "--host takes a name alone. Use --uri for a URI.");
        return Optional.of("redis://" + new Endpoint(name, requireNonNullElse(port, 6379)));
    }

    /**
     * Makes this JVM trust the given certificates, since its trust store is the one that all clients read. Returns the
     * argument that does the same for another JVM.
     */
    Optional<String> trust() {
        if (certificates == null) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(certificates)) {
            // Unlike PKCS12, this kind can be read without a password.
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("authority-" + store.size(), each);
            }
            Refusal.unless(store.size() > 0, certificates + " holds no certificate.");
            Path file = Files.createTempFile("redjay-bench", ".jks");
            file.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(file)) {
                store.store(out, new char[0]);
            }
            System.setProperty(TRUST_STORE, file.toString());
            // The default context may have been made already, with the old store.
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, null, null);
            SSLContext.setDefault(context);
            return Optional.of("-D" + TRUST_STORE + "=" + file);
        } catch (IOException | GeneralSecurityException e) {
            throw new Refusal("Cannot read PEM certificates from " + certificates + ": " + e);
        }
    }
}
