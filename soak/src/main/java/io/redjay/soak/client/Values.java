package io.redjay.soak.client;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Key;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes values that no other write in the fleet has, and whose every character a reader can check. */
final class Values {
    private static final int LARGE_LENGTH = 20_000;

    private final int jvm;
    private final AtomicLong serial = new AtomicLong();

    Values(int jvm) {
        this.jvm = jvm;
    }

    /** The last digit is the JVM's. */
    long next() {
        return serial.incrementAndGet() * 10 + jvm;
    }

    static String text(Key key, long number) {
        String text = number + " for " + key + ";";
        // Half are small, so that a key's writes travel on both kinds of connection.
        boolean large = key.area() == Area.LARGE && number / 10 % 2 == 0;
        return large ? text.repeat(LARGE_LENGTH / text.length()) : text;
    }

    static long numberOf(Key key, @Nullable String text) {
        if (text == null) {
            return Event.ABSENT;
        }
        try {
            long number = Long.parseLong(text.substring(0, Math.max(0, text.indexOf(' '))));
            return number > 0 && text.equals(text(key, number)) ? number : Event.GARBAGE;
        } catch (NumberFormatException e) {
            return Event.GARBAGE;
        }
    }
}
