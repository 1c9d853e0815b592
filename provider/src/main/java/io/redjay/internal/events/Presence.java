package io.redjay.internal.events;

import io.redjay.internal.events.Subscriptions.Subscription;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.EventStore;
import io.redjay.internal.store.EventStore.Channel;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.StoredEvent;
import io.redjay.internal.support.Threads;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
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
    private final Consumer<StoredEvent> receiver;
    private final Map<Integer, Repeats> repeats = new HashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicBoolean inRound = new AtomicBoolean();

    private volatile int wanted = Audience.NOBODY;
    private final AtomicReferenceArray<@Nullable Subscription> byChannel =
            new AtomicReferenceArray<>(EventStore.CHANNELS);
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
            Consumer<StoredEvent> receiver) {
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
    Subscription subscriptionFor(RedisKey entry) {
        return byChannel.get(EventStore.channelOf(entry));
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
        if (unsubscribe(subscription -> !subscription.isLive())) {
            noteGap("the connection of a subscription was lost");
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
            unsubscribe(subscription -> true);
        } else {
            subscribeToMissing();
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

    private void subscribeToMissing() {
        List<Channel> missing = IntStream.range(0, EventStore.CHANNELS)
                .filter(channel -> byChannel.get(channel) == null)
                .mapToObj(store::channel)
                .toList();
        if (!missing.isEmpty()) {
            List<Subscription> made = subscriptions.subscribe(
                    missing,
                    channel -> repeats.computeIfAbsent(channel.number(), _ -> new Repeats())
                            .nextReceiver(receiver));
            for (int i = 0; i < made.size(); i++) {
                byChannel.set(missing.get(i).number(), made.get(i));
            }
        }
    }

    /** Returns whether there were any such. */
    private boolean unsubscribe(Predicate<Subscription> which) {
        boolean any = false;
        for (int channel = 0; channel < byChannel.length(); channel++) {
            Subscription subscription = byChannel.get(channel);
            if (subscription != null && which.test(subscription)) {
                byChannel.set(channel, null);
                subscription.close();
                any = true;
            }
        }
        return any;
    }

    private void noteGap(@Nullable String reason) {
        if (!inGap) {
            inGap = true;
            gaps.note(reason);
        }
    }
}
