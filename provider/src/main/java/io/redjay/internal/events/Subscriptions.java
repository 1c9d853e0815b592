package io.redjay.internal.events;

import io.redjay.internal.redis.Asides;
import io.redjay.internal.redis.ClusterInfo;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Connection;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.PushListener;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Route;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.EventStore.Channel;
import io.redjay.internal.store.RedisKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * A manager's subscriptions. A cluster passes each message to all its nodes, so any node will do for any channel. But
 * the way round can take 40 ms, because the cluster's bus holds back small packets, so the publisher is preferred.
 *
 * <p>Beside each channel, and over the same connection so that events keep their order, goes a shard channel. Publishers
 * use it only when they find all listeners on it, so nothing depends on whether subscribing to it has worked.
 */
public final class Subscriptions {
    private static final Duration PING_EVERY = Duration.ofMillis(250);
    private static final byte[] SUBSCRIBE = Command.word("SUBSCRIBE");
    private static final byte[] UNSUBSCRIBE = Command.word("UNSUBSCRIBE");
    private static final byte[] SSUBSCRIBE = Command.word("SSUBSCRIBE");
    private static final byte[] SUNSUBSCRIBE = Command.word("SUNSUBSCRIBE");
    private static final Command PING = Command.of("PING");

    private final Router router;
    private final ConcurrentMap<RedisKey, Subscription> byChannel = new ConcurrentHashMap<>();
    private final AtomicInteger awaited = new AtomicInteger();
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

    @SuppressWarnings("FutureReturnValueIgnored") // the pings end with the manager's threads
    public Subscriptions(Router router) {
        this.router = router;
        router.onEventConnection(this::listenTo);
        // A silent connection is found out only by a request that goes unanswered.
        router.threads()
                .every(PING_EVERY, () -> connections.forEach(connection -> router.submit(new Checkup(connection))));
    }

    /**
     * Returns the subscriptions in the order of the channels, once Redis has confirmed all. Each ends with its connection.
     *
     * @param receivers what they return must not block
     */
    List<Subscription> subscribe(List<Channel> channels, Function<Channel, Consumer<byte[]>> receivers) {
        List<Connection> places = place(channels);
        List<Subscription> subscriptions = new ArrayList<>();
        List<Request> requests = new ArrayList<>();
        for (int i = 0; i < channels.size(); i++) {
            RedisKey name = channels.get(i).name();
            Subscription subscription =
                    new Subscription(channels.get(i), places.get(i), receivers.apply(channels.get(i)));
            byChannel.put(name, subscription);
            subscriptions.add(subscription);
            requests.add(new Request(places.get(i), Lane.EVENTS, Command.of(SUBSCRIBE, name.bytes())));
        }
        router.execute(requests);
        try {
            requests.forEach(Request::reply);
        } catch (CacheException e) {
            subscriptions.forEach(Subscription::close);
            throw e;
        }
        return subscriptions;
    }

    /** Moves them to the shard channels of an audience that includes them, if it has any. Returns whether any moved. */
    boolean follow(List<Subscription> subscriptions, int audience) {
        Map<Connection, List<Command>> commands = new HashMap<>();
        for (Subscription subscription : subscriptions) {
            for (Command command : subscription.follow(audience)) {
                commands.computeIfAbsent(subscription.connection, _ -> new ArrayList<>())
                        .add(command);
            }
        }
        commands.forEach((connection, own) -> router.submit(new Asides(connection, own)));
        return !commands.isEmpty();
    }

    /** Counts the caches whose callers wait for their events. */
    void awaitedByOneMore(boolean more) {
        awaited.addAndGet(more ? 1 : -1);
    }

    /** For each channel the connection to its publisher, or to another primary if that one is not fit. */
    private List<Connection> place(List<Channel> channels) {
        List<Checkup> checkups = router.primaries().stream().map(Checkup::new).toList();
        router.execute(checkups);
        Map<Route, Connection> fit = new HashMap<>();
        for (Checkup checkup : checkups) {
            if (checkup.succeeded() && checkup.passedOver != null) {
                fit.put(checkup.route, checkup.passedOver);
            }
        }
        if (fit.isEmpty()) {
            checkups.forEach(Request::reply);
            throw new UnavailableException("No primary is in touch with its cluster", null);
        }
        Connection substitute = fit.values().iterator().next();
        return channels.stream()
                .map(channel -> fit.getOrDefault(router.owner(channel.slot()), substitute))
                .toList();
    }

    private PushListener listenTo(Connection connection) {
        connections.add(connection);
        return new PushListener() {
            @Override
            public void published(byte[] channel, byte[] message) {
                Subscription subscription = byChannel.get(Channel.nameOf(channel));
                // An abandoned attempt may have subscribed on another server too.
                if (subscription != null && subscription.connection == connection) {
                    subscription.receiver.accept(message);
                }
            }

            @Override
            public boolean isPatient() {
                return awaited.get() == 0;
            }

            @Override
            public void closed() {
                connections.remove(connection);
            }
        };
    }

    /** A node that has left the cluster, or is cut off from it, still answers but hears no events. */
    private final class Checkup extends Request {
        private final Route route;
        private final boolean cluster;
        private volatile @Nullable Connection passedOver;

        Checkup(Route route) {
            this(route, !router.isSingleServer());
        }

        private Checkup(Route route, boolean cluster) {
            super(route, Lane.EVENTS, cluster ? ClusterInfo.COMMAND : PING);
            this.route = route;
            this.cluster = cluster;
        }

        @Override
        protected void onReply(int index, @Nullable Object reply, Connection connection) {
            if (cluster && reply instanceof byte[] && !ClusterInfo.isHealthy(reply)) {
                router.topologyChanged();
                connection.close(new UnavailableException("Redis at " + connection + " has lost its cluster", null));
            } else {
                passedOver = connection;
            }
        }
    }

    final class Subscription implements AutoCloseable {
        private final Channel channel;
        private final Connection connection;
        private final Consumer<byte[]> receiver;
        private volatile boolean closed;
        private int followed = Audience.NOBODY;

        private Subscription(Channel channel, Connection connection, Consumer<byte[]> receiver) {
            this.channel = channel;
            this.connection = connection;
            this.receiver = receiver;
        }

        boolean isLive() {
            return !closed && !connection.isClosed();
        }

        @Override
        public void close() {
            closed = true;
            if (byChannel.remove(channel.name(), this)) {
                router.submit(new Request(
                        connection,
                        Lane.EVENTS,
                        Command.of(UNSUBSCRIBE, channel.name().bytes())));
            }
        }

        /** The commands that take it from its shard channel to this audience's. */
        private List<Command> follow(int audience) {
            int roster = Audience.hasRoster(audience) ? audience : Audience.NOBODY;
            List<Command> commands = new ArrayList<>(0);
            if (roster != followed && followed != Audience.NOBODY) {
                commands.add(Command.of(SUNSUBSCRIBE, channel.shard(followed)));
            }
            if (roster != followed && roster != Audience.NOBODY) {
                commands.add(Command.of(SSUBSCRIBE, channel.shard(roster)));
            }
            followed = roster;
            return commands;
        }
    }
}
