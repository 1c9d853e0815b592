package io.redjay.internal.engine;

import io.redjay.internal.settings.CacheSettings;
import io.redjay.internal.store.Grace;
import io.redjay.internal.store.Life;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.cache.CacheException;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns an expiry policy, or the {@code ttl} and {@code idle} settings, into {@link Life lives} for Redis. */
final class Expiry {
    /**
     * @param ceiling what reads may not extend the life beyond
     */
    record Lives(long create, long update, long ceiling) {}

    private static final Logger LOG = LoggerFactory.getLogger(Expiry.class);
    /** These are final classes with fixed answers, so Redis can be told all of them before the entry is known. */
    private static final Set<Class<?>> STANDARD = Set.of(
            CreatedExpiryPolicy.class,
            ModifiedExpiryPolicy.class,
            AccessedExpiryPolicy.class,
            TouchedExpiryPolicy.class);

    private final @Nullable ExpiryPolicy custom;
    private final @Nullable Lives fixed;
    private final long access;
    private final long ttl;
    private final long jitter;
    private final String cacheName;
    final Grace grace;

    /** Zero without refresh-ahead. */
    final long aheadMillis;

    Expiry(String cacheName, ExpiryPolicy policy, CacheSettings settings) {
        this.cacheName = cacheName;
        checkReloading(cacheName, policy, settings);
        ttl = settings.ttl() == null ? Life.FOREVER : settings.ttl().toMillis();
        jitter = ttl == Life.FOREVER ? 0 : settings.ttlJitter().toMillis();
        grace = ttl == Life.FOREVER ? Grace.NONE : new Grace(settings.grace().toMillis());
        aheadMillis = ttl == Life.FOREVER ? 0 : settings.refreshAhead().toMillis();
        if (policy instanceof EternalExpiryPolicy) {
            custom = null;
            access = settings.idle() == null ? Life.KEEP : settings.idle().toMillis();
            fixed = jitter == 0 ? fromSettings(ttl + grace.millis(), access) : null;
        } else if (STANDARD.contains(policy.getClass())) {
            custom = null;
            access = life(policy.getExpiryForAccess());
            long create = orTtl(life(policy.getExpiryForCreation()), ttl);
            long update = life(policy.getExpiryForUpdate());
            // With the slack from the start, the first read need not refresh the entry.
            fixed = access > 0
                    ? new Lives(withSlack(create), withSlack(update), Life.FOREVER)
                    : new Lives(create, update, Life.FOREVER);
        } else {
            custom = policy;
            access = Life.KEEP;
            fixed = null;
        }
    }

    /** A reload tells a put from no put by the entry's expiry, so each write must set that anew, and no read may. */
    private static void checkReloading(String cacheName, ExpiryPolicy policy, CacheSettings settings) {
        if (settings.refreshAhead().isZero() && settings.grace().isZero()) {
            return;
        }
        if (!(policy instanceof EternalExpiryPolicy) || settings.idle() != null) {
            throw new CacheException(
                    "Cache " + cacheName
                            + " has refresh-ahead or grace, which work with ttl alone, and not with idle or an ExpiryPolicy. Use ttl, or set the two to none for this cache.");
        }
        if (settings.ttl() != null && settings.refreshAhead().compareTo(settings.ttl()) >= 0) {
            throw new CacheException(
                    "The refresh-ahead of cache " + cacheName
                            + " is not shorter than its ttl, so its entries would be reloaded without end. Shorten it, or set it to none for this cache.");
        }
    }

    /** The life for a write with a TTL of its own. Throws if this cache cannot keep to it. */
    long lifeOf(java.time.Duration wanted) {
        if (wanted.compareTo(java.time.Duration.ofMillis(1)) < 0
                || wanted.toDays() > TimeUnit.MILLISECONDS.toDays(Life.LONGEST)) {
            throw new IllegalArgumentException("A TTL must be from 1 ms to 36500 days, not " + wanted);
        }
        if (access != Life.KEEP && !hasCeiling()) {
            throw new UnsupportedOperationException(
                    "A read of cache " + cacheName
                            + " would lengthen this entry's life beyond its TTL. Give the cache a ttl beside its idle, and no ExpiryPolicy that acts on access.");
        }
        return wanted.toMillis();
    }

    /** A user's own policy must be asked only what applies, so a write has to look at the entry first. */
    boolean isCustom() {
        return custom != null;
    }

    boolean mayChangeOnAccess() {
        return custom != null || access != Life.KEEP;
    }

    boolean hasCeiling() {
        return fixed != null ? fixed.ceiling() != Life.FOREVER : custom == null && access != Life.KEEP;
    }

    /**
     * The lives for one write.
     *
     * @param seen the entry as it is, which a custom policy needs
     * @param wanted from {@link #lifeOf}, or {@link Life#KEEP}
     */
    Lives forWrite(@Nullable Seen seen, long wanted) {
        if (wanted != Life.KEEP) {
            return fromSettings(wanted + grace.millis(), access);
        }
        boolean present = seen != null && seen.isPresent();
        if (custom != null) {
            long life = present ? ask(custom::getExpiryForUpdate) : orTtl(ask(custom::getExpiryForCreation), ttl);
            // An entry that expires just before its update has no life to keep.
            return new Lives(life == Life.KEEP ? Life.NONE : life, life, Life.FOREVER);
        }
        Lives lives = fixed != null
                ? fixed
                : fromSettings(
                        ttl + grace.millis() + ThreadLocalRandom.current().nextLong(jitter + 1), access);
        // What replaces an unreadable value is a new entry.
        return seen == null || present ? lives : new Lives(lives.create(), lives.create(), lives.ceiling());
    }

    /** The life that a read grants. */
    long forAccess() {
        return custom != null ? ask(custom::getExpiryForAccess) : access;
    }

    /** Whether a read is sure to leave an entry with this much time left as it is. Asks no user code. */
    boolean ignoresAccess(long nanosLeft) {
        return custom == null && suffices(access, nanosLeft);
    }

    /** An entry may not expire before {@code life} has passed, and may be half of it late. */
    static boolean suffices(long life, long nanosLeft) {
        if (life == Life.KEEP || life == Life.NONE) {
            return life == Life.KEEP;
        }
        if (life == Life.FOREVER) {
            return isEndless(nanosLeft);
        }
        long nanos = TimeUnit.MILLISECONDS.toNanos(life);
        return nanosLeft >= nanos && nanosLeft - nanos <= nanos / 2;
    }

    static boolean isEndless(long nanosLeft) {
        return nanosLeft > TimeUnit.MILLISECONDS.toNanos(Life.LONGEST - TimeUnit.DAYS.toMillis(365));
    }

    /** A refresh invalidates every near copy, so it grants enough for most of the reads that follow to need none. */
    static long withSlack(long life) {
        return life > 0 ? life + life * 2 / 5 : life;
    }

    private static Lives fromSettings(long ttl, long idle) {
        if (idle == Life.KEEP) {
            return new Lives(ttl, ttl, Life.FOREVER);
        }
        long life = ttl == Life.FOREVER ? withSlack(idle) : Math.min(ttl, withSlack(idle));
        return new Lives(life, life, ttl);
    }

    private static long orTtl(long life, long ttl) {
        return life == Life.KEEP ? ttl : life;
    }

    // JCache leaves the answer to us when a policy fails.
    private static long ask(Supplier<@Nullable Duration> question) {
        try {
            return life(question.get());
        } catch (RuntimeException e) {
            LOG.warn("An expiry policy failed. An entry keeps the life it has, and a new one gets the ttl setting", e);
            return Life.KEEP;
        }
    }

    private static long life(@Nullable Duration duration) {
        if (duration == null) {
            return Life.KEEP;
        }
        if (duration.isEternal()) {
            return Life.FOREVER;
        }
        long millis = duration.getTimeUnit().toMillis(duration.getDurationAmount());
        return millis > Life.LONGEST ? Life.FOREVER : millis;
    }
}
