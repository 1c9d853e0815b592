package io.redjay.internal.redis;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether one server is out of reach, and when to try it again. An outage of a server that the caches depend on logs
 * one line when it starts and one when it ends, also if it ends because another server has taken over.
 */
final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);
    private static final long FIRST_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long LAST_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final String server;
    private volatile @Nullable CacheException cause;
    private @Nullable CacheException logged;
    private boolean matters;
    private long since;
    private long probedAt;
    private long probeDelay;
    private long nextProbe;

    Outage(String server, boolean matters) {
        this.server = server;
        this.matters = matters;
    }

    /** Null while the server answers. */
    @Nullable
    CacheException cause() {
        return cause;
    }

    synchronized void failed(CacheException why) {
        if (cause == null) {
            since = System.nanoTime();
            probedAt = since;
            probeDelay = FIRST_PROBE_NANOS;
        } else {
            probeDelay = Math.min(LAST_PROBE_NANOS, probeDelay * 2);
        }
        // Counted from the last probe's start, so that probes of a silent server leave no gap between them.
        nextProbe = probedAt + ThreadLocalRandom.current().nextLong(probeDelay / 2, probeDelay);
        cause = why;
        logStart();
    }

    synchronized void ended() {
        cause = null;
        logEnd("{} answers again, after {} ms");
    }

    /** Says whether the caches depend on the server. Returns whether they have just ceased to. */
    synchronized boolean matters(boolean now) {
        boolean ceased = matters && !now;
        matters = now;
        if (now) {
            logStart();
        } else {
            logEnd("{} is no longer needed, after {} ms: other servers do its work");
        }
        return ceased;
    }

    synchronized boolean matters() {
        return matters;
    }

    synchronized boolean isProbeDue(long now) {
        return cause != null && now - nextProbe >= 0;
    }

    synchronized void probing(long now) {
        probedAt = now;
    }

    // A server that comes back only to refuse us is news, since waiting will not help.
    private void logStart() {
        CacheException why = cause;
        if (why == null || !matters) {
            return;
        }
        if (!(why instanceof UnavailableException) && (logged == null || logged instanceof UnavailableException)) {
            LOG.error("{} cannot be used: {}", server, why.getMessage());
            logged = why;
        } else if (logged == null) {
            LOG.warn("{} is unavailable: {}", server, why.getMessage());
            logged = why;
        }
    }

    private void logEnd(String format) {
        if (logged != null) {
            logged = null;
            LOG.info(format, server, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - since));
        }
    }
}
