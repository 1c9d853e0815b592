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
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way in to Redis: takes each request to the right server, follows redirects and retries, all within one time-out.
 * A request that may have been applied is sent again only if that is harmless.
 */
public final class Router implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Router.class);
    /** Errors that mean "not applied, ask again soon". */
    private static final Set<String> PASSING =
            Set.of("TRYAGAIN", "CLUSTERDOWN", "LOADING", "MASTERDOWN", "BUSY", "READONLY");
    /** Those of them that only a replica gives. */
    private static final Set<String> FROM_REPLICA = Set.of("READONLY", "MASTERDOWN");

    private static final int IMMEDIATE_ATTEMPTS = 4;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(20);

    private final ServerAddress settings;
    private final Duration timeout;
    private final long timeoutNanos;
    private final Threads threads;
    private final Sockets sockets;
    private final Login login;
    private final Directory directory;
    private final String clientName;
    private final Latencies latencies = new Latencies();
    private final AtomicBoolean trackingRefused = new AtomicBoolean();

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
            request.waiter = waiter;
            request.deadline = deadline;
            Connection connection = route(request, request.route);
            if (connection != null) {
                groupFor(connection, groups).add(request);
            }
        }
        // Interrupting a virtual thread that waits on a socket closes that socket for everyone.
        boolean doesIo = !Threads.currentIsVirtual() && !Async.isDriving();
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

    /** Whether the server that described the topology is too old for {@code SET IFEQ}. False while that is unknown. */
    public boolean lacksIfEq() {
        ServerInfo server = hasTopology() ? topology().server() : null;
        return server != null && server.lacksIfEq();
    }

    /** Asks the servers, now, where keys may be. */
    public Placement placement() {
        return Placement.survey(this, directory);
    }

    public void topologyChanged() {
        directory.outdated();
    }

    public boolean isTrackingRefused() {
        return trackingRefused.get();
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

    void giveUp(Request request) {
        if (!request.isDone()) {
            request.finish(outcomeUnknown(request, timedOut(request.carrier)));
        }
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
            requests.forEach(request -> resend(request, null, timedOut(connection)));
        }
    }

    private void dispatch(Request request, @Nullable Node redirect) {
        Connection connection = route(request, redirect != null ? redirect : request.route);
        if (connection != null) {
            send(connection, List.of(request), false);
        }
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
        } else if (isPassing(error) && !(request instanceof Merged && code.equals("TRYAGAIN"))) {
            if (FROM_REPLICA.contains(code) && isSingleServer()) {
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

    /** @param asked the server to ask with {@code ASKING}, or null for the usual route */
    private void resend(Request request, @Nullable Node asked, CacheException ifTooLate) {
        boolean pause = ++request.attempts > IMMEDIATE_ATTEMPTS;
        if (request.deadline - System.nanoTime() <= (pause ? RETRY_PAUSE.toNanos() : 0)) {
            request.finish(ifTooLate);
        } else if (!request.isDone()) {
            request.asking = asked != null;
            request.onResend();
            if (pause) {
                threads.after(RETRY_PAUSE, () -> dispatch(request, asked));
            } else {
                dispatch(request, asked);
            }
        }
    }

    private static CacheException outcomeUnknown(Request request, CacheException cause) {
        return request.retry == Request.Retry.HARMLESS
                ? cause
                : new UnavailableException(
                        cause.getMessage() + ". The change may or may not have been applied.", cause.getCause());
    }

    UnavailableException timedOut(@Nullable Route where) {
        return new UnavailableException(
                "Redis" + (where == null ? "" : " at " + where) + " did not answer within " + timeout.toMillis()
                        + " ms (redjay.timeout)",
                null);
    }

    static boolean isPassing(ErrorReply error) {
        return PASSING.contains(error.code());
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

    void noteTrackingRefusal(@Nullable String refusal) {
        if (refusal != null && trackingRefused.compareAndSet(false, true)) {
            LOG.warn("Redis refused CLIENT TRACKING, so Redjay runs without its near cache: {}", refusal);
        }
    }
}
