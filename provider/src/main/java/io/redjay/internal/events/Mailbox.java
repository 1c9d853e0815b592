package io.redjay.internal.events;

import io.redjay.internal.store.StoredEvent;
import io.redjay.internal.support.Threads;
import java.util.ArrayDeque;
import java.util.Queue;
import javax.cache.event.CacheEntryEvent;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One listener's bounded queue. A worker empties it in order, so the listener holds up no connection. */
final class Mailbox<K, V> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Mailbox.class);
    private static final long CAPACITY_BYTES = 32 << 20;
    private static final long LETTER_BYTES = 160;
    private static final ScopedValue<Boolean> IN_SYNCHRONOUS_LISTENER = ScopedValue.newInstance();

    private record Letter(StoredEvent event, @Nullable Ticket ticket) {
        long bytes() {
            return LETTER_BYTES + event.size();
        }
    }

    final Registration<K, V> registration;

    private final EventDecoder<K, V> decoder;
    private final Threads threads;
    private final Gaps gaps;
    private final Queue<Letter> letters = new ArrayDeque<>();
    private long bytes;
    private boolean running;
    private boolean overflowing;
    private volatile boolean closed;

    Mailbox(Registration<K, V> registration, EventDecoder<K, V> decoder, Threads threads, Gaps gaps) {
        this.registration = registration;
        this.decoder = decoder;
        this.threads = threads;
        this.gaps = gaps;
    }

    /** Such a thread must not wait for listeners: its own mailbox, or one that waits for it, would never go on. */
    static boolean isInSynchronousListener() {
        return IN_SYNCHRONOUS_LISTENER.orElse(false);
    }

    /** Never blocks. Events that callers wait for have room of their own, which other JVMs' events cannot fill. */
    void offer(StoredEvent event, @Nullable Ticket ticket) {
        if (!registration.hears(event.type())) {
            return;
        }
        Letter letter = new Letter(event, registration.synchronous ? ticket : null);
        boolean start;
        synchronized (this) {
            if (closed) {
                return;
            }
            if (bytes > (letter.ticket() == null ? CAPACITY_BYTES : 2 * CAPACITY_BYTES)) {
                gaps.note(overflowing ? null : "a listener is too slow, and its queue is full");
                overflowing = true;
                if (letter.ticket() != null) {
                    letter.ticket().fail(new IllegalStateException("Its queue is full, so it has missed this event"));
                }
                return;
            }
            if (letter.ticket() != null) {
                letter.ticket().started();
            }
            letters.add(letter);
            bytes += letter.bytes();
            start = !running;
            running = true;
        }
        if (start) {
            threads.execute(this::drain);
        }
    }

    private void drain() {
        ScopedValue.where(IN_SYNCHRONOUS_LISTENER, registration.synchronous).run(() -> {
            for (Letter letter = next(); letter != null; letter = next()) {
                deliver(letter);
            }
        });
    }

    private synchronized @Nullable Letter next() {
        Letter letter = letters.poll();
        if (letter == null) {
            running = false;
            overflowing = false;
        } else {
            bytes -= letter.bytes();
        }
        return letter;
    }

    private void deliver(Letter letter) {
        Throwable failure = null;
        try {
            CacheEntryEvent<K, V> event = decoder.decode(letter.event(), registration.wantsOldValues);
            if (event == null) {
                gaps.note(null);
            } else {
                registration.deliver(event);
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        if (letter.ticket() != null) {
            letter.ticket().finished(failure);
        } else if (failure != null && !closed) {
            LOG.warn("A listener of cache {} failed", decoder.source().getName(), failure);
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            for (Letter letter : letters) {
                if (letter.ticket() != null) {
                    letter.ticket().finished(null);
                }
            }
            letters.clear();
        }
        registration.close();
    }
}
