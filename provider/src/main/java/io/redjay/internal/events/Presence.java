package io.redjay.internal.events;

import io.redjay.internal.events.Subscriptions.Subscription;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.EventStore;
import io.redjay.internal.support.Threads;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** Keeps this JVM among a cache's listeners: subscribed, announced to the writers, and sweeping for expiries. */
final class Presence {
    private static final Duration ROUND = Duration.ofMillis(250);
    private static final long ANNOUNCE_EVERY_NANOS = EventStore.ANNOUNCEMENT.toNanos() / 3;
    /** Under a flood of expiries a round must still end, so that the announcement is renewed. */
    private static final int SWEEPS_PER_ROUND = 100;

    private final long id;
    private final EventStore store;
    private final AudienceView audience;
    private final Subscriptions subscriptions;
    private final Threads threads;
    private final Gaps gaps;
    private final Consumer<byte[]> receiver;
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicBoolean inRound = new AtomicBoolean();

    private volatile int wanted = Audience.NOBODY;
    private volatile @Nullable Subscription subscription;
    private @Nullable Future<?> rounds;
    private int announced = Audience.NOBODY;
    private long announcedAt;
    private boolean inGap;

    Presence(
            long id,
            EventStore store,
            AudienceView audience,
            Subscriptions subscriptions,
            Threads threads,
            Gaps gaps,
            Consumer<byte[]> receiver) {
        this.id = id;
        this.store = store;
        this.audience = audience;
        this.subscriptions = subscriptions;
        this.threads = threads;
        this.gaps = gaps;
        this.receiver = receiver;
    }

    int wanted() {
        return wanted;
    }

    @Nullable
    Subscription subscription() {
        return subscription;
    }

    /** Takes effect before it returns, or once Redis is back. Throws if Redis refuses to let us listen. */
    void want(int what) {
        lock.lock();
        try {
            wanted = what;
            if (what != Audience.NOBODY && rounds == null) {
                rounds = threads.every(ROUND, this::startRound);
            } else if (what == Audience.NOBODY && rounds != null) {
                rounds.cancel(false);
                rounds = null;
            }
            renew();
        } catch (CacheException e) {
            if (what != Audience.NOBODY) {
                if (!(e instanceof UnavailableException)) {
                    throw e;
                }
                noteGap(e.getMessage());
            }
        } finally {
            lock.unlock();
        }
    }

    private void startRound() {
        if (inRound.compareAndSet(false, true)) {
            threads.execute(this::round);
        }
    }

    private void round() {
        lock.lock();
        try {
            if (wanted != Audience.NOBODY) {
                check();
            }
        } catch (CacheException e) {
            noteGap(e.getMessage());
        } finally {
            lock.unlock();
            inRound.set(false);
        }
    }

    private void check() {
        Subscription current = subscription;
        if (current != null && !current.isLive()) {
            // The next round subscribes again. By then no event that we heard is still on its way round the cluster.
            noteGap("the subscription's connection was lost");
            unsubscribe();
            return;
        }
        if (current != null) {
            current.ping();
        }
        if (announced == wanted && (audience.current() & wanted) != wanted) {
            noteGap("Redis has lost the record of who listens");
            announced = Audience.NOBODY;
        }
        renew();
        boolean more = (wanted & Audience.EXPIRY) != 0;
        for (int sweep = 0; more && sweep < SWEEPS_PER_ROUND; sweep++) {
            more = store.sweep(wanted | audience.current());
        }
        inGap = false;
    }

    private void renew() {
        if (wanted == Audience.NOBODY) {
            unsubscribe();
        } else if (subscription == null) {
            subscription = subscriptions.subscribe(store.channel(), receiver);
        }
        long now = System.nanoTime();
        if (announced != wanted || (wanted != Audience.NOBODY && now - announcedAt > ANNOUNCE_EVERY_NANOS)) {
            try {
                store.announce(id, wanted);
            } finally {
                audience.written();
            }
            announced = wanted;
            announcedAt = now;
        }
    }

    private void unsubscribe() {
        Subscription current = subscription;
        subscription = null;
        if (current != null) {
            current.close();
        }
    }

    private void noteGap(@Nullable String reason) {
        if (!inGap) {
            inGap = true;
            gaps.note(reason);
        }
    }
}
