package io.redjay.internal.engine;

import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Tells one claim on a lease or lock from every other in the fleet: by who made it, and by its number. */
final class Tokens {
    final String owner = UUID.randomUUID().toString();
    private final AtomicLong serial = new AtomicLong();

    long nextSerial() {
        return serial.incrementAndGet();
    }

    /** The full stop keeps one token from being the start of another. */
    String next() {
        return owner + ':' + nextSerial() + '.';
    }
}
