package io.redjay.internal.redis;

import io.redjay.internal.redis.Waiter.Group;
import io.redjay.internal.settings.ConnectionSettings;
import io.redjay.internal.settings.ServerAddress;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.Pending;
import io.redjay.internal.support.Threads;
import io.redjay.spi.CredentialsProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** The way in to Redis: takes each request to the right server, and has it end within one time-out. */
public final class Router implements AutoCloseable {
    private final ServerAddress settings;
    private final Duration timeout;
    private final long timeoutNanos;
    private final Threads threads;
    private final Sockets sockets;
    private final Login login;
    private final Directory directory;
    private final Retries retries;
    private final String clientName;
    private final Latencies latencies = new Latencies();
    private final Abilities abilities = new Abilities();

    private volatile Function<Connection, PushListener> trackers = connection -> PushListener.DEAF;
    private volatile Function<Connection, PushListener> subscribers = connection -> PushListener.DEAF;

    public Router(ConnectionSettings connection, Duration timeout, Threads threads) {
        this.settings = connection.address();
        this.clientName = connection.clientName();
        this.timeout = timeout;
        this.timeoutNanos = timeout.toNanos();
        this.threads = threads;
        this.sockets = new Sockets(connection);
        CredentialsProvider provider = connection.credentialsProvider();
        this.login = provider != null
                ? new RotatingLogin(provider, settings.user(), timeout, threads)
                : new Login.Fixed(
                        connection.credentials(), "Set them in redjay.uri, or as redjay.username and redjay.password.");
        this.directory = new Directory(this, connection);
        this.retries = new Retries(this, directory);
    }

    /** Looks for the servers. Throws if they refuse us; if they are absent, keeps looking in the background. */
    public void start() {
        directory.start();
    }

    /** Names who hears each new tracked connection. What the function submits goes out before any other request. */
    public void onTrackedConnection(Function<Connection, PushListener> trackers) {
        this.trackers = trackers;
    }

    public void onEventConnection(Function<Connection, PushListener> subscribers) {
        this.subscribers = subscribers;
    }

    public <R extends Request> R execute(R request) {
        begin(List.of(request)).await();
        return request;
    }

    public void execute(List<? extends Request> requests) {
        begin(requests).await();
    }

    /** Sends to every server before any is waited for. After the wait, each request has its own reply or failure. */
    public Pending begin(List<? extends Request> requests) {
        if (requests.isEmpty()) {
            return Pending.DONE;
        }
        long deadline = System.nanoTime() + timeoutNanos;
        Waiter waiter = new Waiter(this, requests, deadline);
        List<Group> groups = new ArrayList<>(1);
        for (Request request : requests) {
            if (request.isDone()) {
                waiter.countDown();
                continue;
            }
            waiter.enlist(request);
            Connection connection = route(request, request.route);
            if (connection != null) {
                groupFor(connection, groups).add(request);
            }
        }
        // Interrupting a virtual thread that waits on a socket closes that socket for everyone.
        boolean doesIo = !Thread.currentThread().isVirtual() && !Async.isDriving();
        for (Group group : groups) {
            send(group.connection(), group.requests(), doesIo);
        }
        if (doesIo) {
            waiter.readOnCallersThread(groups);
        }
        return waiter;
    }

    // A search beats a hash map for the handful of servers that most calls touch.
    private static List<Request> groupFor(Connection connection, List<Group> groups) {
        for (int i = 0; i < groups.size(); i++) {
            if (groups.get(i).connection() == connection) {
                return groups.get(i).requests();
            }
        }
        Group group = new Group(connection, new ArrayList<>());
        groups.add(group);
        return group.requests();
    }

    /** Sends without waiting or blocking. The outcome reaches {@link Request#onDone}. */
    public void submit(Request request) {
        request.deadline = System.nanoTime() + timeoutNanos;
        dispatch(request, null);
    }

    /** False until a server has answered. Till then, questions about the topology throw. */
    public boolean hasTopology() {
        return directory.hasTopology();
    }

    /** The primaries, as last discovered. */
    public List<Node> primaries() {
        return directory.topology().primaries();
    }

    /** The slot's primary, as last discovered. */
    public @Nullable Node owner(int slot) {
        return directory.topology().owner(slot);
    }

    Topology topology() {
        return directory.topology();
    }

    /** Whether a request for this slot would be sent, and not fail at once. */
    public boolean isUp(int slot) {
        Node owner = owner(slot);
        return owner != null && !owner.isDown();
    }

    /** What was found, in words. */
    public String describe() {
        return directory.describe();
    }

    /** Whether each primary answers, by its address, as far as is known. Never waits. */
    public Map<String, Boolean> health() {
        return directory.health();
    }

    /** Whether every slot has a primary that is not known to be down. */
    public boolean isAvailable() {
        return directory.isAvailable();
    }

    /** For how long, in all, that has not been so. */
    public Duration outageTime() {
        return directory.outageTime();
    }

    public Latencies latencies() {
        return latencies;
    }

    String clientName(Lane lane) {
        return clientName + ':' + lane.name().toLowerCase(Locale.ROOT);
    }

    /** False while the topology is unknown. */
    public boolean isSingleServer() {
        return directory.isSingleServer();
    }

    /** Asks the servers, now, where keys may be. */
    public Placement placement() {
        return Placement.survey(this, directory);
    }

    public void topologyChanged() {
        directory.outdated();
    }

    public Abilities abilities() {
        return abilities;
    }

    public Duration timeout() {
        return timeout;
    }

    public Threads threads() {
        return threads;
    }

    @Override
    public void close() {
        directory.close(new UnavailableException("The cache manager has been closed", null));
        login.close();
    }

    /** The connection for a request; or null, having failed the request. */
    private @Nullable Connection route(Request request, @Nullable Route fixed) {
        Route route = null;
        try {
            route = fixed != null ? fixed : directory.topology().owner(request.slot);
            if (route == null) {
                throw new UnavailableException("No primary of the cluster serves slot " + request.slot, null);
            }
            return route.connection(request.lane);
        } catch (CacheException e) {
            // A failover may have come between the two steps.
            if (fixed == null && route != null && route != directory.topology().owner(request.slot)) {
                return route(request, null);
            }
            request.finish(e);
            return null;
        }
    }

    private void send(Connection connection, List<Request> requests, boolean mayBlock) {
        if (!connection.send(requests, mayBlock)) {
            requests.forEach(request -> retries.turnedAway(request, connection));
        }
    }

    void dispatch(Request request, @Nullable Node redirect) {
        Connection connection = route(request, redirect != null ? redirect : request.route);
        if (connection != null) {
            send(connection, List.of(request), false);
        }
    }

    UnavailableException timedOut(@Nullable Route where) {
        return new UnavailableException(
                "Redis" + (where == null ? "" : " at " + where) + " did not answer within " + timeout.toMillis()
                        + " ms (redjay.timeout)",
                null);
    }

    Retries retries() {
        return retries;
    }

    ServerAddress settings() {
        return settings;
    }

    Sockets sockets() {
        return sockets;
    }

    Login login() {
        return login;
    }

    long vouchedUntil(long time) {
        return directory.vouchedUntil(time);
    }

    PushListener listenerFor(Connection connection, Lane lane) {
        return switch (lane) {
            case TRACKED -> trackers.apply(connection);
            case EVENTS -> subscribers.apply(connection);
            case PLAIN, BULK -> PushListener.DEAF;
        };
    }
}
