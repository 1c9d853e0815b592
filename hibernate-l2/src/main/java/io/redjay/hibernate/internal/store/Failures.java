package io.redjay.hibernate.internal.store;

import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.settings.OnFailure;
import org.hibernate.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** What becomes of requests that failed. */
final class Failures {
    private Failures() {}

    /** Null if the request succeeded. */
    static javax.cache.@Nullable CacheException of(Request request) {
        try {
            request.reply();
            return null;
        } catch (javax.cache.CacheException e) {
            return e;
        }
    }

    /** Throws unless the failure is an outage, and the settings call that a miss. */
    static void ofRead(javax.cache.CacheException failure, Policy policy) {
        if (!(failure instanceof UnavailableException) || policy.onFailure() == OnFailure.THROW) {
            throw new CacheException("Could not read region " + policy.region() + ": " + failure.getMessage(), failure);
        }
    }

    /** The exception for a change that Redis has not taken, or null if the settings let it pass. */
    static @Nullable CacheException ofChange(javax.cache.CacheException failure, Policy policy, String consequence) {
        boolean outage = failure instanceof UnavailableException;
        if (outage && policy.onFailure() == OnFailure.DEGRADE) {
            return null;
        }
        String remedy = outage
                ? " To go on while Redis is down, at the risk of stale reads in other JVMs, set"
                        + " redjay.defaults.on-failure=degrade."
                : "";
        return new CacheException(
                "Redis has not taken a change to region " + policy.region() + ", so " + consequence + ": "
                        + failure.getMessage() + "." + remedy,
                failure);
    }
}
