package io.redjay.internal.settings;

import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.SSLParameters;

/**
 * One word of the vocabulary. A new setting is a constant here, a place in one of the two lists, and a row in
 * {@code docs/settings.md}.
 *
 * @param name the part after {@code redjay.}, or after {@code redjay.defaults.} for a per-cache setting
 * @param byDefault the value when no source has one
 * @param example a good value, shown beside a bad one
 * @param parser checks and converts a value, or throws {@link Refusal}
 */
record Setting<T>(String name, String byDefault, String example, Function<ConfigValue, T> parser) {
    private static final Duration MILLISECOND = Duration.ofMillis(1);

    /** Two of these, as in a TTL and its jitter, still add up to less than a long of nanoseconds. */
    private static final Duration CENTURY = Duration.ofDays(36_500);

    /** Sockets count their time-outs in an int of milliseconds. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(24);

    /** The largest string that Redis stores. */
    private static final long LARGEST_VALUE = 512L << 20;

    static final Setting<ServerAddress> URI = new Setting<>(
            "uri", "redis://localhost:6379", "redis://cache-1:6379,cache-2:6379", v -> ServerUri.parse(Values.text(v)));
    static final Setting<Optional<String>> USERNAME = optional("username", "shop");
    static final Setting<Optional<String>> PASSWORD = password("password");
    static final Setting<String> KEY_PREFIX = new Setting<>("key-prefix", "redjay", "shop", Values::nonEmptyText);
    static final Setting<Duration> TIMEOUT =
            new Setting<>("timeout", "2s", "500ms", v -> Values.duration(v, MILLISECOND, LONGEST_WAIT));
    static final Setting<Duration> MAX_STALENESS =
            new Setting<>("max-staleness", "1s", "250ms", v -> Values.duration(v, Duration.ZERO, CENTURY));
    static final Setting<Long> NEAR_CACHE_MEMORY = new Setting<>("near-cache-memory", "10%", "256MiB", Values::memory);

    static final Setting<Optional<String>> CREDENTIALS_PROVIDER =
            new Setting<>("credentials-provider", "", "com.example.RedisTokens", Values::className);
    static final Setting<Optional<String>> SENTINEL_USERNAME = optional("sentinel.username", "shop");
    static final Setting<Optional<String>> SENTINEL_PASSWORD = password("sentinel.password");
    static final Setting<AddressMap> ADDRESS_MAP =
            new Setting<>("address-map", "", "10.0.0.1:6379=localhost:7001, 10.0.0.2=gateway", AddressMap::parse);

    static final Setting<Optional<String>> TLS_TRUST_STORE = optional("tls.trust-store", "/etc/redis/ca.pem");
    static final Setting<Optional<String>> TLS_TRUST_STORE_PASSWORD = password("tls.trust-store-password");
    static final Setting<Optional<String>> TLS_KEY_STORE = optional("tls.key-store", "/etc/redis/client.p12");
    static final Setting<Optional<String>> TLS_KEY_STORE_PASSWORD = password("tls.key-store-password");
    static final Setting<Optional<String>> TLS_PRIVATE_KEY = optional("tls.private-key", "/etc/redis/client.key");
    static final Setting<Optional<String>> TLS_CONTEXT =
            new Setting<>("tls.context", "", "com.example.RedisTls", Values::className);
    static final Setting<Optional<String>> TLS_SERVER_NAME =
            new Setting<>("tls.server-name", "", "cache.example.com", ServerUri::hostAlone);
    static final Setting<Boolean> TLS_VERIFY_HOST_NAME =
            new Setting<>("tls.verify-host-name", "true", "false", Values::flag);

    static final Setting<List<String>> TLS_PROTOCOLS =
            new Setting<>("tls.protocols", "", "TLSv1.3", v -> Values.tlsNames(v, SSLParameters::getProtocols));
    static final Setting<List<String>> TLS_CIPHER_SUITES = new Setting<>(
            "tls.cipher-suites", "", "TLS_AES_256_GCM_SHA384", v -> Values.tlsNames(v, SSLParameters::getCipherSuites));

    static final List<Setting<?>> PER_MANAGER = List.of(
            URI,
            USERNAME,
            PASSWORD,
            KEY_PREFIX,
            TIMEOUT,
            MAX_STALENESS,
            NEAR_CACHE_MEMORY,
            CREDENTIALS_PROVIDER,
            SENTINEL_USERNAME,
            SENTINEL_PASSWORD,
            ADDRESS_MAP,
            TLS_TRUST_STORE,
            TLS_TRUST_STORE_PASSWORD,
            TLS_KEY_STORE,
            TLS_KEY_STORE_PASSWORD,
            TLS_PRIVATE_KEY,
            TLS_CONTEXT,
            TLS_SERVER_NAME,
            TLS_VERIFY_HOST_NAME,
            TLS_PROTOCOLS,
            TLS_CIPHER_SUITES);

    static final Setting<Optional<Duration>> TTL =
            new Setting<>("ttl", "none", "10m", Values.orNone(v -> Values.duration(v, MILLISECOND, CENTURY)));
    static final Setting<Optional<Duration>> TTL_JITTER =
            new Setting<>("ttl-jitter", "none", "30s", Values.orNone(v -> Values.duration(v, Duration.ZERO, CENTURY)));
    static final Setting<Optional<Duration>> IDLE = new Setting<>("idle", "none", "10m", TTL.parser());
    static final Setting<Optional<Duration>> REFRESH_AHEAD = new Setting<>("refresh-ahead", "none", "1m", TTL.parser());
    static final Setting<Optional<Duration>> GRACE = new Setting<>("grace", "none", "5m", TTL.parser());
    static final Setting<Duration> LOAD_TIMEOUT =
            new Setting<>("load-timeout", "30s", "5s", v -> Values.duration(v, MILLISECOND, CENTURY));
    static final Setting<Boolean> NEAR_CACHE_ENABLED =
            new Setting<>("near-cache.enabled", "true", "false", Values::flag);
    static final Setting<Optional<Long>> NEAR_CACHE_MAX_ENTRIES =
            new Setting<>("near-cache.max-entries", "none", "10000", Values.orNone(Values::count));
    static final Setting<OnFailure> ON_FAILURE =
            new Setting<>("on-failure", "miss", "throw", v -> Values.word(v, OnFailure.class));
    static final Setting<Long> MAX_VALUE_SIZE =
            new Setting<>("max-value-size", "64MiB", "5MiB", v -> Values.size(v, LARGEST_VALUE));
    static final Setting<Boolean> COMPRESSION =
            new Setting<>("compression", "lz4", "none", v -> Values.either(v, "lz4", "none"));
    static final Setting<String> CODEC = new Setting<>("codec", "built-in", "com.example.OrderCodec", Values::codec);
    static final Setting<List<String>> ALLOWED_CLASSES =
            new Setting<>("allowed-classes", "none", "com.example.shop", Values::packageNames);
    static final Setting<List<String>> IMMUTABLE_TYPES =
            new Setting<>("immutable-types", "none", "com.example.Money", Values::classNames);
    static final Setting<Boolean> UUID_KEYS =
            new Setting<>("uuid-keys", "text", "compact", v -> Values.either(v, "compact", "text"));

    static final Setting<Boolean> TRANSACTION_FENCE = new Setting<>("transaction-fence", "true", "false", Values::flag);
    static final Setting<Duration> LOCK_TIMEOUT = new Setting<>("lock-timeout", "30s", "2m", LOAD_TIMEOUT.parser());

    static final List<Setting<?>> PER_CACHE = List.of(
            TTL,
            TTL_JITTER,
            IDLE,
            REFRESH_AHEAD,
            GRACE,
            LOAD_TIMEOUT,
            NEAR_CACHE_ENABLED,
            NEAR_CACHE_MAX_ENTRIES,
            ON_FAILURE,
            MAX_VALUE_SIZE,
            COMPRESSION,
            CODEC,
            ALLOWED_CLASSES,
            IMMUTABLE_TYPES,
            UUID_KEYS,
            TRANSACTION_FENCE,
            LOCK_TIMEOUT);

    private static Setting<Optional<String>> optional(String name, String example) {
        return new Setting<>(name, "", example, v -> Values.unlessEmpty(Values.text(v)));
    }

    private static Setting<Optional<String>> password(String name) {
        return new Setting<>(name, "", "\"in quotes, in a .conf file\"", v -> Values.unlessEmpty(Values.exactText(v)));
    }

    /** Returns the whole key of a manager's setting. */
    String key() {
        return Key.ROOT + "." + name;
    }

    /** Returns the name's dotted parts. */
    List<String> path() {
        return Key.split(name);
    }

    T parse(ConfigValue value) {
        try {
            return parser.apply(value);
        } catch (Refusal refusal) {
            throw new Refusal(refusal.reason() + ". Example: " + example);
        }
    }

    T defaultValue() {
        return parse(ConfigValueFactory.fromAnyRef(byDefault));
    }
}
