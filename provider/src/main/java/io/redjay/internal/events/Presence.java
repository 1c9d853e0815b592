package io.redjay.internal.events;

import io.redjay.internal.events.Subscriptions.Subscription;
import io.redjay.internal.redis.UnavailableException;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.EventStore;
import io.redjay.internal.store.EventStore.Announcement;
import io.redjay.internal.store.EventStore.Channel;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.StoredEvent;
import io.redjay.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    /** Each listener that comes or goes makes a new roster, and the others must not resubscribe for each in a deploy. */
    private static final long FOLLOW_EVERY_NANOS = Duration.ofSeconds(3).toNanos();

    /** Under a flood of expiries a round must still end, so that the announcement is renewed. */
    private static final int SWEEPS_PER_ROUND = 100;

    private static final String FORGOTTEN = "Redis has lost the record of who listens";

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

    /** The audience that our last announcement made, or nobody if the subscriptions are newer than that. */
    private volatile int joined = Audience.NOBODY;

    private final AtomicReferenceArray<@Nullable Subscription> byChannel =
            new AtomicReferenceArray<>(EventStore.CHANNELS);
    private @Nullable Future<?> rounds;
    private int announced = Audience.NOBODY;
    private long announcedAt;
    private long mayFollowAt = System.nanoTime();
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

    /** The fleet's audience, made to include this JVM. Only a roster that is known to do so can be kept. */
    int including(int fleet) {
        int own = wanted;
        boolean included = own == Audience.NOBODY || (fleet == joined && (fleet & own) == own);
        return included ? fleet : own | Audience.withoutRoster(fleet);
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
            renew(false);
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
        int fleet = audience.current();
        if (announced == wanted && (fleet & wanted) != wanted) {
            noteGap(FORGOTTEN);
            announced = Audience.NOBODY;
        }
        renew(fleet != joined);
        boolean more = (wanted & Audience.EXPIRY) != 0;
        for (int sweep = 0; more && sweep < SWEEPS_PER_ROUND; sweep++) {
            more = store.sweep(including(audience.current()));
        }
        inGap = false;
    }

    private void renew(boolean audienceChanged) {
        boolean listens = wanted != Audience.NOBODY;
        if (listens) {
            subscribeToMissing();
        } else {
            unsubscribe(subscription -> true);
        }
        long now = System.nanoTime();
        boolean due = audienceChanged || joined == Audience.NOBODY || now - announcedAt > ANNOUNCE_EVERY_NANOS;
        if (announced != wanted || (listens && due)) {
            announce();
            announcedAt = now;
        }
        if (listens && now - mayFollowAt >= 0 && subscriptions.follow(all(), joined)) {
            mayFollowAt = now + FOLLOW_EVERY_NANOS;
        }
    }

    private void announce() {
        try {
            Announcement made = store.announce(id, wanted, joined == Audience.NOBODY);
            boolean lapsed = System.nanoTime() - announcedAt > EventStore.ANNOUNCEMENT.toNanos();
            if (announced != Audience.NOBODY && wanted != Audience.NOBODY && (lapsed || made.wasLeftOut())) {
                noteGap(FORGOTTEN);
            }
            announced = wanted;
            joined = made.audience();
        } finally {
            audience.written();
        }
    }

    private List<Subscription> all() {
        return IntStream.range(0, byChannel.length())
                .mapToObj(byChannel::get)
                .filter(Objects::nonNull)
                .toList();
    }

    private void subscribeToMissing() {
        List<Channel> missing = IntStream.range(0, EventStore.CHANNELS)
                .filter(channel -> byChannel.get(channel) == null)
                .mapToObj(store::channel)
                .toList();
        if (!missing.isEmpty()) {
            joined = Audience.NOBODY;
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
        List<Subscription> ended = new ArrayList<>();
        for (int channel = 0; channel < byChannel.length(); channel++) {
            Subscription subscription = byChannel.get(channel);
            if (subscription != null && which.test(subscription)) {
                byChannel.set(channel, null);
                ended.add(subscription);
            }
        }
        subscriptions.follow(ended, Audience.NOBODY);
        ended.forEach(Subscription::close);
        return !ended.isEmpty();
    }

    private void noteGap(@Nullable String reason) {
        if (!inGap) {
            inGap = true;
            gaps.note(reason);
        }
    }
}
