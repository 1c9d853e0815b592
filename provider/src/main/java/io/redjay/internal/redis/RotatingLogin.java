package io.redjay.internal.redis;

import io.redjay.internal.support.Threads;
import io.redjay.spi.Credentials;
import io.redjay.spi.CredentialsProvider;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a provider's credentials fresh. The provider runs on a thread of its own, one call at a time. */
final class RotatingLogin implements Login {
    private static final Logger LOG = LoggerFactory.getLogger(RotatingLogin.class);
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(100);
    private static final Duration WITHOUT_EXPIRY = Duration.ofMinutes(1);
    private static final Duration LONGEST_LIFE = Duration.ofDays(1);
    private static final int TIMEOUTS_PER_CALL = 10;
    private static final int MOST_ABANDONED_CALLS = 8;

    private final CredentialsProvider provider;
    private final @Nullable String defaultUser;
    private final Duration timeout;
    private final Threads threads;
    private final List<Thread> abandoned = new ArrayList<>();

    private volatile @Nullable Credentials latest;
    private CompletableFuture<Credentials> call = new CompletableFuture<>();
    private @Nullable Thread caller;
    private @Nullable Credentials lastRejected;
    private long startedAt;
    private long dueAt = System.nanoTime();
    private boolean mayHurry = true;
    private boolean failing;
    private boolean closed;

    RotatingLogin(CredentialsProvider provider, @Nullable String defaultUser, Duration timeout, Threads threads) {
        this.provider = provider;
        this.defaultUser = defaultUser;
        this.timeout = timeout;
        this.threads = threads;
        this.startedAt = dueAt - RETRY.toNanos();
    }

    @Override
    public @Nullable Credentials latest() {
        return latest;
    }

    @Override
    public String remedy() {
        return "They came from redjay.credentials-provider.";
    }

    @Override
    public Credentials forNewConnection() {
        Credentials known = latest;
        if (known == null) {
            return await(hurry(), timeout);
        }
        return known.expiresAt() == null || known.expiresAt().isAfter(Instant.now()) ? known : freshOr(known);
    }

    @Override
    public @Nullable Credentials afterRejection(@Nullable Credentials rejected) {
        Credentials known = latest;
        return known != null && known.equals(rejected) ? freshOr(known) : known;
    }

    /** If the provider has nothing better, Redis decides. */
    private Credentials freshOr(Credentials old) {
        try {
            return await(hurry(), timeout.dividedBy(3));
        } catch (CacheException reportedByTheCall) {
            return old;
        }
    }

    @Override
    public synchronized void accepted() {
        mayHurry = true;
    }

    @Override
    public synchronized void renewalRejected(Credentials rejected, Node by, String code) {
        if (!rejected.equals(lastRejected)) {
            lastRejected = rejected;
            LOG.warn(
                    "Redis at {} did not accept the new credentials from redjay.credentials-provider ({}). Open"
                            + " connections keep the old ones, and try again every second.",
                    by,
                    code);
        }
        var _ = hurry();
    }

    @Override
    public synchronized void check(long now) {
        if (caller == null && now - dueAt >= 0) {
            start();
        } else if (caller != null && now - startedAt > TIMEOUTS_PER_CALL * timeout.toNanos()) {
            giveUpOn(caller);
        }
    }

    /** A read from a plain socket ignores the interrupt, so the call is left behind, as long as few others are. */
    private void giveUpOn(Thread stuck) {
        stuck.interrupt();
        abandoned.removeIf(thread -> !thread.isAlive());
        if (abandoned.size() < MOST_ABANDONED_CALLS) {
            abandoned.add(stuck);
            fail(new UnavailableException("redjay.credentials-provider has not returned. Give it a time-out", null));
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        call.completeExceptionally(new UnavailableException("The cache manager has been closed", null));
        if (caller != null) {
            caller.interrupt();
        }
    }

    /** Asks ahead of time: at once if the last credentials worked, else at most every second. */
    private synchronized CompletableFuture<Credentials> hurry() {
        if (caller == null && (mayHurry || System.nanoTime() - startedAt > RETRY.toNanos())) {
            mayHurry = false;
            start();
        }
        return call;
    }

    private void start() {
        if (!closed) {
            call = new CompletableFuture<>();
            startedAt = System.nanoTime();
            caller = threads.create("credentials", this::ask);
            caller.start();
        }
    }

    private void ask() {
        try {
            Credentials given = Objects.requireNonNull(provider.get(), "the provider returned null");
            received(
                    given.username() != null
                            ? given
                            : new Credentials(defaultUser, given.password(), given.expiresAt()));
        } catch (Exception | Error e) {
            failed(e);
        }
    }

    private synchronized void received(Credentials credentials) {
        if (caller != Thread.currentThread()) {
            return;
        }
        latest = credentials;
        failing = false;
        end(pauseAfter(credentials));
        call.complete(credentials);
    }

    private synchronized void failed(Throwable cause) {
        if (caller == Thread.currentThread()) {
            fail(cause);
        }
    }

    private void fail(Throwable cause) {
        // Without any credentials, each connection reports the failure itself.
        if (!failing && !closed && latest != null) {
            LOG.warn("redjay.credentials-provider failed, so the last credentials stay in use", cause);
        }
        failing = true;
        end(RETRY);
        call.completeExceptionally(cause);
    }

    private void end(Duration pause) {
        caller = null;
        dueAt = System.nanoTime() + pause.toNanos();
    }

    // A provider that caches its token gives the same one again, and is asked ever sooner as that nears its end.
    private static Duration pauseAfter(Credentials credentials) {
        if (credentials.expiresAt() == null) {
            return WITHOUT_EXPIRY;
        }
        Duration life = Duration.between(Instant.now(), credentials.expiresAt());
        if (life.isNegative()) {
            return RETRY;
        }
        Duration pause = (life.compareTo(LONGEST_LIFE) > 0 ? LONGEST_LIFE : life)
                .multipliedBy(2)
                .dividedBy(3);
        return pause.compareTo(SHORTEST_PAUSE) < 0 ? SHORTEST_PAUSE : pause;
    }

    private static Credentials await(CompletableFuture<Credentials> call, Duration limit) {
        try {
            return call.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new CacheException("redjay.credentials-provider gave no credentials: " + e.getCause(), e.getCause());
        } catch (TimeoutException | InterruptedException e) {
            throw new UnavailableException(
                    "redjay.credentials-provider did not return within " + limit.toMillis() + " ms", null);
        }
    }
}
