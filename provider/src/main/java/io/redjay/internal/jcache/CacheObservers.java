package io.redjay.internal.jcache;

import io.redjay.RedjayCache;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Those who follow one manager's caches as they open and close. A manager unwraps to this. */
public final class CacheObservers {
    /** Its methods are called one at a time, and must not block. */
    public interface Observer {
        void opened(RedjayCache<?, ?> cache);

        void closed(RedjayCache<?, ?> cache);

        /** Nothing follows: the manager has been closed, or the observer removed. */
        void ended();
    }

    private final Set<RedjayCache<?, ?>> open = new LinkedHashSet<>();
    private final List<Observer> observers = new ArrayList<>();
    private boolean ended;

    CacheObservers() {}

    /** The observer first hears of the caches that are open. */
    public synchronized void add(Observer observer) {
        if (ended) {
            observer.ended();
        } else {
            observers.add(observer);
            open.forEach(observer::opened);
        }
    }

    public synchronized void remove(Observer observer) {
        if (observers.remove(observer)) {
            open.forEach(observer::closed);
            observer.ended();
        }
    }

    synchronized void opened(RedjayCache<?, ?> cache) {
        if (!cache.isClosed() && open.add(cache)) {
            observers.forEach(observer -> observer.opened(cache));
        }
    }

    synchronized void closed(RedjayCache<?, ?> cache) {
        if (open.remove(cache)) {
            observers.forEach(observer -> observer.closed(cache));
        }
    }

    synchronized void end() {
        ended = true;
        List.copyOf(observers).forEach(this::remove);
    }
}
