package io.redjay.internal.redis;

import io.redjay.spi.Credentials;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Signs one open connection in again when the credentials change, which keeps its tracking and subscriptions. */
final class Renewal {
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Offer(Credentials credentials, Request request) {}

    private final Connection connection;
    private final Router router;
    private @Nullable Credentials inUse;
    private @Nullable Offer offer;
    private long notBefore = System.nanoTime();

    Renewal(Connection connection, Router router, @Nullable Credentials inUse) {
        this.connection = connection;
        this.router = router;
        this.inUse = inUse;
    }

    /** For the timer thread alone. */
    void check(long now) {
        Login login = connection.node().login();
        if (offer != null) {
            if (!offer.request().isDone()) {
                return;
            }
            if (offer.request().succeeded()) {
                inUse = offer.credentials();
            } else if (offer.request().outcome() instanceof ErrorReply error) {
                // Only the code: the rest may quote the password.
                login.renewalRejected(offer.credentials(), connection.node(), error.code());
                notBefore = now + RETRY_NANOS;
            }
            offer = null;
        }
        Credentials latest = login.latest();
        if (latest != null && !latest.equals(inUse) && now - notBefore >= 0) {
            Command auth = Command.of("AUTH", Login.userOf(latest), latest.password());
            offer = new Offer(latest, new Request(connection, Lane.PLAIN, auth));
            router.submit(offer.request());
        }
    }
}
