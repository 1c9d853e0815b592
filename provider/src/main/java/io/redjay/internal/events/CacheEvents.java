package io.redjay.internal.events;

import io.redjay.internal.redis.Router;
import io.redjay.internal.store.Audience;
import io.redjay.internal.store.EventStore;
import io.redjay.internal.store.Origin;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.StoredEvent;
import io.redjay.internal.support.Pending;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import javax.cache.CacheException;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryListenerException;
import org.jspecify.annotations.Nullable;

/**
 * One cache's listeners. Even this JVM's own events come by way of Redis, since only Redis knows their order among
 * the fleet's. A caller who must wait for synchronous listeners holds a {@link Ticket}. If Redis cannot bring the event,
 * the caller delivers it, and whichever of the two takes the ticket out of the map is the only one that does.
 */
public final class CacheEvents<K, V> implements AutoCloseable {
    private static final SecureRandom IDS = new SecureRandom();
    private static final long LOOK_AGAIN_MILLIS = 20;

    private final long id = IDS.nextLong() | 1;
    private final Router router;
    private final Subscriptions subscriptions;
    private final EventStore store;
    private final AudienceView audience;
    private final EventDecoder<K, V> decoder;
    private final Duration patience;
    private final Gaps gaps;
    private final Presence presence;
    private final List<Mailbox<K, V>> mailboxes = new CopyOnWriteArrayList<>();
    private final ConcurrentMap<Long, Ticket> tickets = new ConcurrentHashMap<>();
    private final AtomicLong lastTicket = new AtomicLong();
    private volatile boolean anySynchronous;

    public CacheEvents(
            Router router,
            Subscriptions subscriptions,
            EventStore store,
            AudienceView audience,
            EventDecoder<K, V> decoder,
            Duration patience) {
        this.patience = patience;
        this.router = router;
        this.subscriptions = subscriptions;
        this.store = store;
        this.audience = audience;
        this.decoder = decoder;
        this.gaps = new Gaps(decoder.source().getName());
        this.presence = new Presence(id, store, audience, subscriptions, router.threads(), gaps, this::receive);
    }

    /** Callers keep this, {@link #deregister} and {@link #close} from running at the same time. */
    public void register(CacheEntryListenerConfiguration<K, V> configuration) {
        Registration<K, V> registration =
                new Registration<>(configuration, decoder.source().getName(), router.timeout());
        mailboxes.add(new Mailbox<>(registration, decoder, router.threads(), gaps));
        try {
            registrationsChanged();
        } catch (CacheException refused) {
            deregister(configuration);
            throw refused;
        }
    }

    public void deregister(CacheEntryListenerConfiguration<K, V> configuration) {
        remove(mailboxes.stream()
                .filter(mailbox -> mailbox.registration.configuration.equals(configuration))
                .toList());
    }

    /** What writes must publish, for this JVM and all others. May block. */
    public int audience() {
        return presence.including(audience.current());
    }

    /** Begins {@code work} with the same. */
    public Pending withAudience(IntFunction<Pending> work) {
        return audience.with(others -> work.apply(presence.including(others)));
    }

    /** Whether anyone listened when last we looked. */
    public boolean seemsHeard() {
        return presence.including(audience.lastKnown()) != Audience.NOBODY;
    }

    public long gaps() {
        return gaps.count();
    }

    /** Notes when to look for these entries' expiry. The change itself has succeeded, so a failure here is a gap. */
    public Pending expectExpiry(Map<RedisKey, Long> lives) {
        return store.schedule(lives).rescue(failure -> gaps.note(null));
    }

    /** A ticket for a write that is about to be sent, or null if there is nobody to wait for. */
    public @Nullable Ticket issueTicket(RedisKey entry) {
        if (!anySynchronous || Mailbox.isInSynchronousListener()) {
            return null;
        }
        Ticket ticket = new Ticket(new Origin(id, lastTicket.incrementAndGet()), presence.subscriptionFor(entry));
        tickets.put(ticket.origin().ticket(), ticket);
        return ticket;
    }

    /** The write published nothing. */
    public void cancel(Ticket ticket) {
        tickets.remove(ticket.origin().ticket());
    }

    /** Nobody will wait for the write's event, which may still come. */
    public void abandon(Ticket ticket) {
        router.threads().after(router.timeout().multipliedBy(2), () -> cancel(ticket));
    }

    /**
     * Waits until the synchronous listeners are done with an event, and returns what one of them threw.
     *
     * @param publishedAt when the write returned, by {@link System#nanoTime}
     * @param lastProgress that time, or when the listeners finished with an earlier event of the same call
     */
    public @Nullable CacheEntryListenerException await(
            Ticket ticket, StoredEvent event, long publishedAt, long lastProgress) {
        boolean interrupted = false;
        boolean done = false;
        while (!done) {
            boolean overdue = System.nanoTime() - publishedAt > router.timeout().toNanos();
            if ((overdue || !ticket.canArrive())
                    && tickets.remove(ticket.origin().ticket(), ticket)) {
                dispatch(event, ticket);
            }
            if (!ticket.isDone() && System.nanoTime() - lastProgress > patience.toNanos()) {
                abandon(ticket);
                ticket.fail(new CacheEntryListenerException("The change was made, but a synchronous listener has not"
                        + " finished with it within " + patience.toMillis() + " ms (load-timeout)"));
                break;
            }
            try {
                done = ticket.await(LOOK_AGAIN_MILLIS);
            } catch (InterruptedException e) {
                // As if the listener ran on this thread: the interrupt is for the caller to handle afterwards.
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        Throwable failure = ticket.failure();
        return failure == null || failure instanceof CacheEntryListenerException
                ? (CacheEntryListenerException) failure
                : new CacheEntryListenerException("The change was made, but a synchronous listener failed", failure);
    }

    @Override
    public void close() {
        remove(List.copyOf(mailboxes));
        audience.close();
    }

    private void remove(List<Mailbox<K, V>> leaving) {
        mailboxes.removeAll(leaving);
        leaving.forEach(Mailbox::close);
        registrationsChanged();
    }

    private void registrationsChanged() {
        int wanted = Audience.NOBODY;
        for (Mailbox<K, V> mailbox : mailboxes) {
            wanted |= mailbox.registration.audience();
        }
        presence.want(wanted);
        // Last, so that whoever takes a ticket has an audience to publish to.
        boolean synchronous = mailboxes.stream().anyMatch(mailbox -> mailbox.registration.synchronous);
        if (synchronous != anySynchronous) {
            subscriptions.awaitedByOneMore(synchronous);
            anySynchronous = synchronous;
        }
    }

    private void receive(StoredEvent event) {
        if (event.origin().cache() != id) {
            dispatch(event, null);
            return;
        }
        Ticket ticket = tickets.remove(event.origin().ticket());
        if (ticket != null) {
            dispatch(event, ticket);
        }
    }

    private void dispatch(StoredEvent event, @Nullable Ticket ticket) {
        for (Mailbox<K, V> mailbox : mailboxes) {
            mailbox.offer(event, ticket);
        }
        if (ticket != null) {
            ticket.finished(null);
        }
    }
}
