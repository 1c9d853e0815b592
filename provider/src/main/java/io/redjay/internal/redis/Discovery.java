package io.redjay.internal.redis;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * One attempt to learn the topology. It asks one server, and while none has answered, twice as many more at each short
 * step, so a silent server costs that step and not a time-out. All of it runs on the timer thread.
 */
final class Discovery {
    private static final Command CLUSTER_SLOTS = Command.of("CLUSTER", "SLOTS");
    private static final Duration STEP = Duration.ofMillis(100);
    private static final int SECOND_OPINIONS = 2;

    private final Router router;
    private final Directory directory;
    private final CompletableFuture<Topology> result;
    private final Deque<HostAndPort> candidates;

    private int unanswered;
    private @Nullable Topology doubtful;
    private @Nullable CacheException failure;

    Discovery(
            Router router,
            Directory directory,
            Collection<HostAndPort> candidates,
            CompletableFuture<Topology> result) {
        this.router = router;
        this.directory = directory;
        this.candidates = new ArrayDeque<>(candidates);
        this.result = result;
    }

    void start() {
        widen(1);
    }

    private void widen(int width) {
        if (!result.isDone() && doubtful == null && !candidates.isEmpty()) {
            ask(width);
            router.threads().after(STEP, () -> widen(2 * width));
        }
    }

    private void ask(int servers) {
        for (int i = 0; i < servers && !candidates.isEmpty(); i++) {
            Node node = directory.node(candidates.remove());
            unanswered++;
            router.submit(new RoleCheck(node, hello -> next(() -> greeted(node, ServerInfo.parse(hello.reply())))));
        }
    }

    private void greeted(Node node, ServerInfo server) {
        if (server.cluster()) {
            unanswered++;
            router.submit(new SlotQuestion(node, server));
        } else if (Set.copyOf(router.settings().seeds()).size() > 1) {
            throw new CacheException("redjay.uri names several servers, but " + node + " is not part of a cluster."
                    + " Name one server, or only nodes of one cluster.");
        } else {
            result.complete(Topology.single(server, node));
        }
    }

    private void described(Node node, Topology found, boolean healthy) {
        if (found.primaries().isEmpty()) {
            throw new UnavailableException("The cluster node at " + node + " knows of no slots yet", null);
        }
        if (healthy) {
            result.complete(found);
        } else if (doubtful == null) {
            // A node that is cut off from the others still names the primaries that they have replaced.
            doubtful = found;
            ask(SECOND_OPINIONS);
            router.threads().after(STEP.multipliedBy(2), () -> result.complete(found));
        }
    }

    /** Takes an answer to the timer thread. A step that throws has ruled its server out. */
    private void next(Runnable step) {
        router.threads().after(Duration.ZERO, () -> {
            unanswered--;
            if (result.isDone()) {
                return;
            }
            try {
                step.run();
            } catch (CacheException e) {
                failed(e);
            } catch (RuntimeException e) {
                failed(new CacheException("Redis described its topology in a form that Redjay cannot read", e));
            }
            if (unanswered == 0 && doubtful != null) {
                result.complete(doubtful);
            } else if (unanswered == 0 && failure != null) {
                result.completeExceptionally(failure);
            }
        });
    }

    private void failed(CacheException cause) {
        // A refusal tells the user more than another server's silence, and need not wait for it.
        if (failure == null || failure instanceof UnavailableException) {
            failure = cause;
        }
        if (!(cause instanceof UnavailableException)) {
            directory.refused(cause);
        }
        ask(1);
    }

    private final class SlotQuestion extends Request {
        private final Node node;
        private final ServerInfo server;
        private volatile boolean healthy;

        SlotQuestion(Node node, ServerInfo server) {
            super(node, Lane.PLAIN, CLUSTER_SLOTS);
            this.node = node;
            this.server = server;
            carry(ClusterInfo.COMMAND);
        }

        @Override
        protected void onReply(int index, @Nullable Object reply, Connection connection) {
            healthy = index == 1 && (reply instanceof ErrorReply || ClusterInfo.isHealthy(reply));
        }

        @Override
        protected void onDone() {
            next(() -> described(node, Topology.cluster(server, list(), node, directory::node), healthy));
        }
    }
}
