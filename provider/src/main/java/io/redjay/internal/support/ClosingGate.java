package io.redjay.internal.support;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Keeps work that outlasts its cache, such as a {@code loadAll}, from calling a user's object that has been closed. */
public final class ClosingGate {
    private final String cacheName;
    private final Map<Thread, Integer> callsInside = new HashMap<>();
    private boolean shut;

    public ClosingGate(String cacheName) {
        this.cacheName = cacheName;
    }

    /** Returns the target itself if it cannot be closed. */
    public <T> T guard(Class<T> type, T target) {
        if (!(target instanceof AutoCloseable)) {
            return target;
        }
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    if (!enter()) {
                        throw new IllegalStateException("Cache " + cacheName + " is closed");
                    }
                    try {
                        return method.invoke(target, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    } finally {
                        leave();
                    }
                }));
    }

    /** For a call that nobody misses. */
    public void runUnlessShut(Runnable call) {
        if (enter()) {
            try {
                call.run();
            } finally {
                leave();
            }
        }
    }

    /** Refuses new calls, and waits for those of other threads. Not for long, since closing may be what ends them. */
    public synchronized void shut(Duration patience) {
        shut = true;
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (!Set.of(Thread.currentThread()).containsAll(callsInside.keySet())
                    && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean enter() {
        if (!shut) {
            callsInside.merge(Thread.currentThread(), 1, Integer::sum);
        }
        return !shut;
    }

    private synchronized void leave() {
        callsInside.computeIfPresent(Thread.currentThread(), (_, calls) -> calls == 1 ? null : calls - 1);
        notifyAll();
    }
}
