package io.redjay.internal.redis;

import java.net.UnknownHostException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * Follows a single server's host name. Once that points elsewhere, other JVMs write there, even if the old server still
 * answers as a primary.
 */
final class NameWatch {
    private static final Pattern IP_ADDRESS = Pattern.compile("[\\d.]+|.*:.*");

    private final Router router;
    private final AtomicBoolean resolving = new AtomicBoolean();

    NameWatch(Router router) {
        this.router = router;
    }

    /** Never blocks. */
    void check(Node node) {
        String host = router.sockets().target(node.address()).host();
        if (!IP_ADDRESS.matcher(host).matches() && resolving.compareAndSet(false, true)) {
            router.threads().execute(() -> {
                try {
                    node.resolvedTo(router.sockets().resolve(node.address()));
                } catch (UnknownHostException e) {
                    // A failure of DNS is no reason to leave a server that answers.
                } finally {
                    resolving.set(false);
                }
            });
        }
    }
}
