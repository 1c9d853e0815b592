package io.redjay.internal.support;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Detour} on the way to a loader, which can be left out. Loaders that wait for asynchronous loads of their own
 * could otherwise hold every thread for ever.
 */
public final class LoaderDetour extends Wait implements Wait.Timed {
    private final Duration patience;
    private final long startedAt = System.nanoTime();
    private final AtomicReference<@Nullable Caller> waiting = new AtomicReference<>();
    private volatile boolean abandoned;
    private volatile boolean expired;

    public LoaderDetour(Duration patience) {
        this.patience = patience;
    }

    @Override
    protected void block() {}

    @Override
    protected void subscribe(Caller caller) {
        waiting.set(caller);
        caller.whenAbandoned(() -> {
            abandoned = true;
            expire();
        });
        caller.limit(this);
        caller.resumeToBlock(() -> waiting.getAndSet(null) != null);
    }

    @Override
    protected void ended() {
        if (abandoned) {
            throw new CancellationException();
        }
        if (expired) {
            throw new CacheException("No thread came free for a loader within " + patience.toMillis()
                    + " ms (load-timeout), or the manager was closed. An asynchronous loader should not block.");
        }
    }

    @Override
    public long deadline() {
        return startedAt + patience.toNanos();
    }

    @Override
    public boolean isOver() {
        return waiting.get() == null;
    }

    @Override
    public void expire() {
        Caller caller = waiting.getAndSet(null);
        if (caller != null) {
            expired = true;
            caller.resume();
        }
    }
}
