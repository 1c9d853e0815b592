package io.redjay.internal.events;

import io.redjay.internal.redis.ClusterInfo;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.ErrorReply;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Node;
import io.redjay.internal.redis.PushListener;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.RedisKey;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A manager's subscriptions. They share one connection to one server, since a cluster passes messages to all. */
public final class Subscriptions {
    private static final byte[] SUBSCRIBE = Command.word("SUBSCRIBE");
    private static final byte[] UNSUBSCRIBE = Command.word("UNSUBSCRIBE");
    private static final Command PING = Command.of("PING");

    private final Router router;
    private final ConcurrentMap<RedisKey, Subscription> byChannel = new ConcurrentHashMap<>();
    private volatile @Nullable Node server;

    public Subscriptions(Router router) {
        this.router = router;
        router.onEventConnection(connection -> new PushListener() {
            @Override
            public void published(byte[] channel, byte[] message) {
                Subscription subscription = byChannel.get(new RedisKey(channel));
                // An abandoned attempt may have subscribed on another server too.
                if (subscription != null && subscription.connection == connection) {
                    subscription.receiver.accept(message);
                }
            }
        });
    }

    /**
     * Returns once Redis has confirmed it. A subscription ends with its connection.
     *
     * @param receiver must not block
     */
    Subscription subscribe(RedisKey channel, Consumer<byte[]> receiver) {
        Subscription subscription = new Subscription(channel, receiver);
        byChannel.put(channel, subscription);
        Node chosen = server;
        if (chosen == null) {
            List<Node> primaries = router.primaries();
            chosen = primaries.get(ThreadLocalRandom.current().nextInt(primaries.size()));
        }
        Request request = router.execute(new Request(chosen, Lane.EVENTS, Command.of(SUBSCRIBE, channel.bytes())) {
            @Override
            protected void onReply(int index, @Nullable Object reply, Connection connection) {
                if (!(reply instanceof ErrorReply)) {
                    subscription.connection = connection;
                }
            }
        });
        server = request.succeeded() ? chosen : null;
        if (!request.succeeded()) {
            subscription.close();
            request.reply();
        }
        return subscription;
    }

    final class Subscription implements AutoCloseable {
        private final RedisKey channel;
        private final Consumer<byte[]> receiver;
        private volatile @Nullable Connection connection;

        private Subscription(RedisKey channel, Consumer<byte[]> receiver) {
            this.channel = channel;
            this.receiver = receiver;
        }

        boolean isLive() {
            Connection current = connection;
            return current != null && !current.isClosed();
        }

        /** A silent connection is found out only by a request that goes unanswered. */
        void ping() {
            Connection current = connection;
            if (current != null) {
                router.submit(
                        router.isSingleServer() ? new Request(current, Lane.EVENTS, PING) : checkCluster(current));
            }
        }

        /** A node that has left the cluster, or is cut off from it, still answers but hears no events. */
        private Request checkCluster(Connection current) {
            return new Request(current, Lane.EVENTS, ClusterInfo.COMMAND) {
                @Override
                protected void onDone() {
                    if (succeeded() && !ClusterInfo.isHealthy(reply())) {
                        server = null;
                        router.topologyChanged();
                        current.close(new UnavailableException("Redis at " + current + " has lost its cluster", null));
                    }
                }
            };
        }

        @Override
        public void close() {
            Connection current = connection;
            connection = null;
            if (byChannel.remove(channel, this) && current != null) {
                router.submit(new Request(current, Lane.EVENTS, Command.of(UNSUBSCRIBE, channel.bytes())));
            }
        }
    }
}
