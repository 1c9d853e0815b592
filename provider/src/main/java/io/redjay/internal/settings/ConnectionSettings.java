package io.redjay.internal.settings;

import io.redjay.spi.Credentials;
import io.redjay.spi.CredentialsProvider;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to reach Redis and be let in.
 *
 * @param tls null without TLS
 * @param credentialsProvider wins over the address's password
 * @param sentinelCredentials for the Sentinels, which never get those of the servers
 * @param maxStaleness sets how often the Sentinels are asked
 * @param clientName starts the name that each connection has in {@code CLIENT LIST}
 */
public record ConnectionSettings(
        ServerAddress address,
        AddressMap addressMap,
        @Nullable TlsSettings tls,
        @Nullable CredentialsProvider credentialsProvider,
        @Nullable Credentials sentinelCredentials,
        Duration maxStaleness,
        String clientName) {

    static ConnectionSettings read(Scope manager, ClassLoader loader, Problems problems) {
        ServerAddress uri = manager.get(Setting.URI);
        ServerAddress address = new ServerAddress(
                uri.seeds(),
                uri.tls(),
                manager.get(Setting.USERNAME).orElse(uri.user()),
                manager.get(Setting.PASSWORD).orElse(uri.password()),
                uri.database(),
                uri.primaryName());
        UserObjects objects = new UserObjects(manager, loader);
        Optional<CredentialsProvider> provider =
                problems.attempt(Setting.CREDENTIALS_PROVIDER, objects::credentialsProvider);
        return new ConnectionSettings(
                address,
                manager.get(Setting.ADDRESS_MAP),
                TlsSettings.read(manager, loader, problems),
                provider.orElse(null),
                credentials(
                        manager.get(Setting.SENTINEL_USERNAME).orElse(null),
                        manager.get(Setting.SENTINEL_PASSWORD).orElse(null)),
                manager.get(Setting.MAX_STALENESS),
                // Redis takes only printable ASCII without spaces.
                "redjay:" + manager.get(Setting.KEY_PREFIX).replaceAll("[^!-~]", "_"));
    }

    /** Returns the servers' credentials as the settings give them, if they do. */
    public @Nullable Credentials credentials() {
        return credentials(address.user(), address.password());
    }

    private static @Nullable Credentials credentials(@Nullable String user, @Nullable String password) {
        return user == null && password == null ? null : new Credentials(user, password == null ? "" : password);
    }
}
