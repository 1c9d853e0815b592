package io.redjay.spi;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a connection signs in with.
 *
 * @param username the ACL user; null means {@code redjay.username}, or else the default user
 * @param password the password or token
 * @param expiresAt when Redis stops accepting it, or null if that is not known
 */
public record Credentials(
        @Nullable String username,
        String password,
        @Nullable Instant expiresAt) {
    /** Checks that there is a password, which may be empty. */
    public Credentials {
        Objects.requireNonNull(password, "password");
    }

    /** Credentials with no known expiry. */
    public Credentials(@Nullable String username, String password) {
        this(username, password, null);
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return "Credentials[username=" + username + ", expiresAt=" + expiresAt + "]";
    }
}
