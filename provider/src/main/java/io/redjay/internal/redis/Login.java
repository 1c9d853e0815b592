package io.redjay.internal.redis;

import io.redjay.spi.Credentials;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where connections get their credentials. Null credentials mean that none are sent. */
interface Login {
    /** Never blocks. */
    @Nullable
    Credentials latest();

    /** Tells the user where to correct the credentials. */
    String remedy();

    /** May wait, for at most the time-out. */
    default @Nullable Credentials forNewConnection() {
        return latest();
    }

    /** Returns what to try next, which may be the same. May wait, for less than the time-out. */
    default @Nullable Credentials afterRejection(@Nullable Credentials rejected) {
        return latest();
    }

    /** A server has let a new connection in. */
    default void accepted() {}

    /** A server has not let an open connection change to these credentials. Never blocks. */
    default void renewalRejected(Credentials rejected, Node by, String code) {}

    /** The periodic round. Never blocks. */
    default void check(long now) {}

    default void close() {}

    static String userOf(Credentials credentials) {
        return Objects.requireNonNullElse(credentials.username(), "default");
    }

    /** Credentials from the settings. */
    record Fixed(@Nullable Credentials latest, String remedy) implements Login {}
}
