package io.redjay.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * All that Redis needs to know to store or remove one entry.
 *
 * @param value null to remove
 * @param createLife the {@link Life} of an entry that was absent
 * @param updateLife the life of one that was present
 * @param ceiling the life that reads may not extend the entry beyond, or {@link Life#FOREVER}
 * @param lockToken ours, if we hold the key's lock; {@link #NOT_HOLDING} to give way to whoever does; null to pass by
 * @param origin what the event will carry back to us
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record WriteOrder(
        RedisKey key,
        Guard guard,
        byte @Nullable [] value,
        Report report,
        long createLife,
        long updateLife,
        long ceiling,
        @Nullable String lockToken,
        int audience,
        Origin origin) {

    public static final String NOT_HOLDING = "";

    /** How much the caller needs to learn of what was there. */
    public enum Report {
        NOTHING,
        EXISTENCE,
        VALUE
    }

    /** Removes a key and tells nobody. */
    public static WriteOrder drop(RedisKey key) {
        return new WriteOrder(
                key, Guard.ANY, null, Report.NOTHING, 0, 0, Life.FOREVER, null, Audience.NOBODY, Origin.NOBODY);
    }

    /** Whether the outcome tells of the value that was there. */
    public boolean looksAtValue() {
        return guard != Guard.ANY || report == Report.VALUE;
    }

    /** Whether a plain command does the job, because nothing depends on what was there. */
    public boolean isBlind() {
        return dependsOnNothing() && needsNoScript();
    }

    /** Whether it stores a value, and would be blind but for listeners who need no shadow. */
    boolean isBlindButHeard() {
        return value != null
                && audience != Audience.NOBODY
                && (audience & Audience.EXPIRY) == 0
                && dependsOnNothing()
                && needsNoScriptIfUnheard();
    }

    /** Only a write that holds the lock, or depends on what was there, has to look at the lock. */
    boolean mindsLock() {
        return lockToken != null && !(lockToken.isEmpty() && dependsOnNothing());
    }

    private boolean dependsOnNothing() {
        return guard == Guard.ANY && report == Report.NOTHING && (value == null || createLife == updateLife);
    }

    /** Whether {@code SET NX} does the job. The lock does not matter: its holder has the lease of an absent entry. */
    boolean isPlainCreate() {
        return guard == Guard.LIKELY_ABSENT && value != null && needsNoScript();
    }

    /** Whether {@code SET IFEQ} does the job. Only the holder of a load lease may pass the lock by. */
    boolean isPlainSwap() {
        return guard.isLease() && lockToken == null && value != null && needsNoScript();
    }

    private boolean needsNoScript() {
        return audience == Audience.NOBODY && needsNoScriptIfUnheard();
    }

    private boolean needsNoScriptIfUnheard() {
        return report == Report.NOTHING
                && (lockToken == null || lockToken.isEmpty())
                && (value == null || (createLife != Life.NONE && ceiling == Life.FOREVER));
    }
}
