package io.redjay.internal.redis;

import java.time.Duration;
import java.util.Set;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a request ends or is sent again, after a reply, a lost connection or its time-out. One that may have
 * been applied is sent again only if that is harmless.
 */
final class Retries {
    /** Errors that mean "not applied, ask again soon". */
    private static final Set<String> PASSING =
            Set.of("TRYAGAIN", "CLUSTERDOWN", "LOADING", "MASTERDOWN", "BUSY", "READONLY");
    /** Those of them that only a replica gives. */
    private static final Set<String> FROM_REPLICA = Set.of("READONLY", "MASTERDOWN");

    private static final int IMMEDIATE_ATTEMPTS = 4;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(20);

    private final Router router;
    private final Directory directory;

    Retries(Router router, Directory directory) {
        this.router = router;
        this.directory = directory;
    }

    static boolean isPassing(ErrorReply error) {
        return PASSING.contains(error.code());
    }

    void answered(Request request, @Nullable Object reply, Connection over) {
        if (!(reply instanceof ErrorReply error) || !retried(request, error, over)) {
            request.finish(reply);
        }
    }

    private boolean retried(Request request, ErrorReply error, Connection over) {
        Node from = over.node();
        String code = error.code();
        UnavailableException ifTooLate =
                new UnavailableException("Redis at " + from + " said " + error.message(), null);
        Command withSource = code.equals("NOSCRIPT") ? request.command.withSource() : null;
        if (withSource != null) {
            request.command = withSource;
            resend(request, request.asking ? from : null, ifTooLate);
        } else if (request.route == null && (code.equals("MOVED") || code.equals("ASK"))) {
            Node target = directory.node(
                    Topology.endpoint(error.message().substring(error.message().lastIndexOf(' ') + 1), from));
            if (code.equals("MOVED")) {
                directory.topology().moved(request.slot, target);
                directory.outdated();
            }
            resend(request, code.equals("ASK") ? target : null, ifTooLate);
        } else if (isPassing(error)) {
            if (FROM_REPLICA.contains(code) && directory.isSingleServer()) {
                from.demoted(over);
            }
            directory.outdated();
            request.attempts = IMMEDIATE_ATTEMPTS;
            // Or every later call would wait out its time-out too. TRYAGAIN concerns one slot, not the server.
            if (!code.equals("TRYAGAIN") && request.deadline - System.nanoTime() <= 3 * RETRY_PAUSE.toNanos()) {
                from.down(ifTooLate);
            }
            resend(request, null, ifTooLate);
        } else {
            return false;
        }
        return true;
    }

    void lost(Request request, boolean sent, CacheException cause) {
        directory.outdated();
        if (sent && request.retry == Request.Retry.NEVER) {
            request.finish(outcomeUnknown(request, cause));
        } else {
            resend(request, null, cause);
        }
    }

    /** The connection had closed, and took nothing. */
    void turnedAway(Request request, Connection connection) {
        resend(request, null, router.timedOut(connection));
    }

    void giveUp(Request request) {
        if (!request.isDone()) {
            request.finish(outcomeUnknown(request, router.timedOut(request.carrier)));
        }
    }

    /** @param asked the server to ask with {@code ASKING}, or null for the usual route */
    private void resend(Request request, @Nullable Node asked, CacheException ifTooLate) {
        boolean pause = ++request.attempts > IMMEDIATE_ATTEMPTS;
        if (request.deadline - System.nanoTime() <= (pause ? RETRY_PAUSE.toNanos() : 0)) {
            request.finish(ifTooLate);
        } else if (!request.isDone()) {
            request.asking = asked != null;
            request.onResend();
            if (pause) {
                router.threads().after(RETRY_PAUSE, () -> router.dispatch(request, asked));
            } else {
                router.dispatch(request, asked);
            }
        }
    }

    private static CacheException outcomeUnknown(Request request, CacheException cause) {
        return request.retry == Request.Retry.HARMLESS
                ? cause
                : new UnavailableException(
                        cause.getMessage() + ". The change may or may not have been applied.", cause.getCause());
    }
}
