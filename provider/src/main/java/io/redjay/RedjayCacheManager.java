package io.redjay;

import javax.cache.CacheManager;

/** What a Redjay manager offers beyond JCache. Get it with {@code manager.unwrap(RedjayCacheManager.class)}. */
public interface RedjayCacheManager extends CacheManager {
    /**
     * Catches up with Redis: once this returns, none of this manager's caches serves a value that anyone replaced
     * before the call. It costs one round trip, to all primaries at once. If a primary does not answer within
     * {@code redjay.timeout}, its near entries are dropped.
     */
    void fence();

    /** Returns how this manager stands with Redis. It never waits, so a health check may call it. */
    ManagerMetrics metrics();
}
