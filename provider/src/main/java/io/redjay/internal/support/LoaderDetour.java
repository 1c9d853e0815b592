package io.redjay.internal.support;

import java.time.Duration;
import javax.cache.CacheException;

/**
 * A {@link Detour} on the way to a loader, which can be left out. Loaders that wait for asynchronous loads of their own
 * could otherwise hold every thread for ever.
 */
public final class LoaderDetour extends RacedWait {
    private final Duration patience;

    public LoaderDetour(Duration patience) {
        super(System.nanoTime() + patience.toNanos());
        this.patience = patience;
    }

    @Override
    protected void block() {}

    @Override
    protected void subscribe(Caller caller) {
        hold(caller, true);
        caller.limit(this);
        caller.resumeToBlock(this::takeOver);
    }

    @Override
    public void expire() {
        end(new CacheException("No thread came free for a loader within " + patience.toMillis()
                + " ms (load-timeout), or the manager was closed. An asynchronous loader should not block."));
    }
}
