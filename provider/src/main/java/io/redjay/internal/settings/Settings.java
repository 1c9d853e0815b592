package io.redjay.internal.settings;

import com.typesafe.config.ConfigValueFactory;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** The settings of one cache manager, read once from every source and checked. Immutable. */
public final class Settings {
    /** The URI of a manager that takes its address from {@code redjay.uri}. */
    public static final URI DEFAULT_URI = URI.create("redjay:default");

    /** The one entry of a cache's overrides that every source wins over. */
    public static final String FALLBACK_TTL = FrameworkProperties.FALLBACK + ".ttl";

    /** Weakest first. */
    private static final List<String> DEFAULT_FILES = List.of("redjay.properties", "redjay.conf");

    private final Scopes scopes;
    private final ConnectionSettings connection;
    private final String keyPrefix;
    private final Duration timeout;
    private final Duration maxStaleness;
    private final long nearCacheMemory;

    private Settings(Scopes scopes, ConnectionSettings connection) {
        this.scopes = scopes;
        this.connection = connection;
        Scope manager = scopes.manager();
        keyPrefix = manager.get(Setting.KEY_PREFIX);
        timeout = manager.get(Setting.TIMEOUT);
        maxStaleness = manager.get(Setting.MAX_STALENESS);
        nearCacheMemory = manager.get(Setting.NEAR_CACHE_MEMORY);
    }

    /**
     * Reads the settings of a manager.
     *
     * @param managerUri a server's address, a settings file or {@link #DEFAULT_URI}
     * @param loader finds settings files, TLS files and the classes that settings name
     * @param properties the manager's properties, of which only {@code redjay.*} are read
     * @throws CacheException listing every bad or unknown setting, for all caches
     */
    public static Settings load(URI managerUri, ClassLoader loader, Properties properties) {
        return load(managerUri, loader, properties, System.getProperties(), System.getenv("REDJAY_URI"));
    }

    static Settings load(
            URI managerUri, ClassLoader loader, Properties properties, Properties system, @Nullable String variable) {
        Problems problems = new Problems();
        Scopes scopes = new Scopes();
        boolean isFile = SettingsFile.isLocal(managerUri);
        if (isFile) {
            problems.check(withoutSecrets(managerUri).toString(), () -> {
                URL file = SettingsFile.locate(managerUri, loader);
                scopes.add(SettingsFile.read(file, loader, problems), problems);
            });
        } else {
            for (String name : DEFAULT_FILES) {
                URL file = loader.getResource(name);
                if (file != null) {
                    problems.check(
                            file.toString(), () -> scopes.add(SettingsFile.read(file, loader, problems), problems));
                }
            }
        }
        FrameworkProperties given = FrameworkProperties.read(properties, problems);
        if (given.useSystemSettings()) {
            if (variable != null && !variable.isBlank()) {
                scopes.add(uriSource(variable, "the environment variable REDJAY_URI"), problems);
            }
            scopes.add(PropertyEntries.read(system, "system properties", problems), problems);
        }
        scopes.add(given.settings(), problems);
        if (ServerUri.hasRedisScheme(managerUri)) {
            scopes.add(uriSource(managerUri.toString(), "the manager's URI"), problems);
        } else if (!isFile && !managerUri.equals(DEFAULT_URI)) {
            problems.add(
                    "the manager's URI",
                    "expected a server (redis://host:6379, rediss://host:6379, redis-sentinel://host:26379#name),"
                            + " a settings file on this machine (classpath:redjay.conf, file:/etc/redjay.conf, jar:file:...)"
                            + " or " + DEFAULT_URI);
        }
        scopes.addFallbacks(given.fallbacks(), problems);
        problems.throwIfAny();
        ConnectionSettings connection = ConnectionSettings.read(scopes.manager(), loader, problems);
        problems.throwIfAny();
        return new Settings(scopes, connection);
    }

    private static List<Entry> uriSource(String uri, String origin) {
        return List.of(new Entry(Key.of("redjay.uri"), ConfigValueFactory.fromAnyRef(uri), origin));
    }

    /** Returns the URI without its password, or an equal URI if it has none. Never throws. */
    public static URI withoutSecrets(URI managerUri) {
        return ServerUri.withoutSecrets(managerUri);
    }

    /** Returns where Redis is and how to log in. */
    public ServerAddress address() {
        return connection.address();
    }

    /** Returns the address with its TLS, credentials and mapping. */
    public ConnectionSettings connection() {
        return connection;
    }

    /** Returns the first part of every Redis key, never empty. */
    public String keyPrefix() {
        return keyPrefix;
    }

    /** Returns the longest that one Redis step waits: at least 1 ms, and within an int of milliseconds. */
    public Duration timeout() {
        return timeout;
    }

    /** Returns the longest that a replaced value may be served, possibly zero. */
    public Duration maxStaleness() {
        return maxStaleness;
    }

    /** Returns the bytes that all near caches of the manager share, possibly zero. */
    public long nearCacheMemory() {
        return nearCacheMemory;
    }

    /** Returns the caches that the settings name, in alphabetical order. */
    public Set<String> cacheNames() {
        return scopes.cacheNames();
    }

    /**
     * Returns the settings of a cache, which the sources need not name.
     *
     * @param overrides the settings from {@code RedjayConfiguration}, which win over every other source
     * @throws CacheException listing every bad or unknown override
     */
    public CacheSettings cache(String name, Map<String, String> overrides) {
        return cache(name, overrides, Map.of());
    }

    /** The same, with {@code fallbacks} in place of the defaults for the settings that no source has. */
    public CacheSettings cache(String name, Map<String, String> overrides, Map<String, String> fallbacks) {
        Scope scope = scopes.fallbacksOf(name);
        scope.setAll(checked(fallbacks, name));
        Map<String, String> strong = new HashMap<>(overrides);
        String fallbackTtl = strong.remove(FALLBACK_TTL);
        if (fallbackTtl != null) {
            scope.setAll(checked(Map.of(Setting.TTL.name(), fallbackTtl), name));
        }
        scope.setAll(scopes.cache(name));
        scope.setAll(checked(strong, name));
        return new CacheSettings(
                scope.get(Setting.TTL).orElse(null),
                scope.get(Setting.TTL_JITTER).orElse(Duration.ZERO),
                scope.get(Setting.IDLE).orElse(null),
                scope.get(Setting.REFRESH_AHEAD).orElse(Duration.ZERO),
                scope.get(Setting.GRACE).orElse(Duration.ZERO),
                scope.get(Setting.LOAD_TIMEOUT),
                scope.get(Setting.NEAR_CACHE_ENABLED),
                scope.get(Setting.NEAR_CACHE_MAX_ENTRIES).orElse(0L),
                scope.get(Setting.ON_FAILURE),
                scope.get(Setting.MAX_VALUE_SIZE),
                scope.get(Setting.COMPRESSION),
                scope.get(Setting.CODEC),
                scope.get(Setting.ALLOWED_CLASSES),
                scope.get(Setting.IMMUTABLE_TYPES),
                scope.get(Setting.UUID_KEYS));
    }

    /** Returns the settings of a Hibernate region, whose entries live an hour unless a source says otherwise. */
    public RegionSettings region(String name) {
        Scope scope = scopes.cache(name);
        return new RegionSettings(
                cache(name, Map.of(), Map.of("ttl", "1h")),
                scope.get(Setting.TRANSACTION_FENCE),
                scope.get(Setting.LOCK_TIMEOUT));
    }

    private static Scope checked(Map<String, String> overrides, String cache) {
        Problems problems = new Problems();
        Scope scope = new Scope();
        overrides.forEach((name, text) -> {
            Entry entry =
                    new Entry(Key.ofCache(cache, name), ConfigValueFactory.fromAnyRef(text), "RedjayConfiguration");
            problems.check(entry.toString(), () -> scope.set(entry.setting(), entry.value()));
        });
        problems.throwIfAny();
        return scope;
    }
}
