package io.redjay.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.cache.CacheException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The TLS context that the trust store and key store make. Follows files that are renewed while the JVM runs. */
final class TlsFiles implements Supplier<SSLContext> {
    private static final Logger LOG = LoggerFactory.getLogger(TlsFiles.class);
    private static final String CLASS_PATH = "classpath:";

    private final Scope manager;
    private final Map<Setting<?>, byte[]> contents;
    private final Map<Setting<?>, Path> paths;
    private SSLContext context;

    private TlsFiles(Scope manager, Map<Setting<?>, byte[]> contents, Map<Setting<?>, Path> paths, SSLContext context) {
        this.manager = manager;
        this.contents = contents;
        this.paths = paths;
        this.context = context;
    }

    static Optional<Supplier<SSLContext>> read(Scope manager, ClassLoader loader, Problems problems) {
        Map<Setting<?>, byte[]> contents = new HashMap<>();
        Map<Setting<?>, Path> paths = new HashMap<>();
        boolean readable = true;
        for (Setting<Optional<String>> setting :
                List.of(Setting.TLS_TRUST_STORE, Setting.TLS_KEY_STORE, Setting.TLS_PRIVATE_KEY)) {
            String place = manager.get(setting).orElse(null);
            if (place != null) {
                problems.check(setting.key(), () -> {
                    if (Pem.isIn(place)) {
                        contents.put(setting, place.getBytes(UTF_8));
                    } else if (place.startsWith(CLASS_PATH)) {
                        contents.put(setting, resource(place.substring(CLASS_PATH.length()), loader));
                    } else {
                        Path path = path(place);
                        contents.put(setting, bytes(path));
                        paths.put(setting, path);
                    }
                });
                readable &= contents.containsKey(setting);
            }
        }
        return readable
                ? build(manager, contents, problems).map(context -> new TlsFiles(manager, contents, paths, context))
                : Optional.empty();
    }

    @Override
    public synchronized SSLContext get() {
        if (reread()) {
            Problems problems = new Problems();
            context = build(manager, contents, problems).orElse(context);
            try {
                problems.throwIfAny();
            } catch (CacheException e) {
                LOG.warn("A TLS file has changed and cannot be used, so the last good ones stay. {}", e.getMessage());
            }
        }
        return context;
    }

    private boolean reread() {
        boolean changed = false;
        for (Map.Entry<Setting<?>, Path> file : paths.entrySet()) {
            try {
                byte[] now = Files.readAllBytes(file.getValue());
                changed |= !Arrays.equals(now, contents.put(file.getKey(), now));
            } catch (IOException beingReplaced) {
                // What was read last stays in use.
            }
        }
        return changed;
    }

    /** Returns nothing after noting a problem. */
    private static Optional<SSLContext> build(Scope manager, Map<Setting<?>, byte[]> contents, Problems problems) {
        byte[] trustStore = contents.get(Setting.TLS_TRUST_STORE);
        byte[] keyStore = contents.get(Setting.TLS_KEY_STORE);
        byte[] privateKey = contents.get(Setting.TLS_PRIVATE_KEY);
        if (privateKey != null && keyStore == null) {
            problems.add(Setting.TLS_PRIVATE_KEY.key(), "needs its certificate, as " + Setting.TLS_KEY_STORE.key());
            return Optional.empty();
        }
        Optional<TrustManager[]> trust = problems.attempt(
                Setting.TLS_TRUST_STORE,
                () -> Optional.ofNullable(trustStore)
                        .map(bytes -> KeyStores.trust(bytes, manager.get(Setting.TLS_TRUST_STORE_PASSWORD))));
        Optional<KeyManager[]> identity = problems.attempt(
                Setting.TLS_KEY_STORE,
                () -> Optional.ofNullable(keyStore)
                        .map(bytes ->
                                KeyStores.identity(bytes, privateKey, manager.get(Setting.TLS_KEY_STORE_PASSWORD))));
        if (trust.isPresent() != (trustStore != null) || identity.isPresent() != (keyStore != null)) {
            return Optional.empty();
        }
        try {
            if (contents.isEmpty()) {
                return Optional.of(SSLContext.getDefault());
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(identity.orElse(null), trust.orElse(null), null);
            return Optional.of(context);
        } catch (GeneralSecurityException e) {
            problems.add("redjay.uri", "this JVM cannot set up TLS (" + e + "); check its javax.net.ssl properties");
            return Optional.empty();
        }
    }

    private static Path path(String place) {
        try {
            return place.startsWith("file:") ? Path.of(URI.create(place)) : Path.of(place);
        } catch (IllegalArgumentException e) {
            throw new Refusal("expected a path, file:/path, classpath:name, or PEM text");
        }
    }

    private static byte[] bytes(Path path) {
        try {
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw new Refusal("no such file, or no permission to read it; a relative path starts at the JVM's"
                    + " working directory, and a resource is written classpath:name");
        }
    }

    private static byte[] resource(String name, ClassLoader loader) {
        URL found = SettingsFile.resource(name, loader);
        return Optional.ofNullable(found)
                .flatMap(SettingsFile::bytes)
                .orElseThrow(() ->
                        new Refusal("no such file on the class path; check its name, and that the build packages it"));
    }
}
