package io.redjay.internal.store;

import java.util.concurrent.TimeUnit;

/** An entry's time to live: a positive number of milliseconds, or one of these. The scripts use the same numbers. */
public final class Life {
    public static final long NONE = 0;
    public static final long FOREVER = -1;
    /** Whatever the entry has now. */
    public static final long KEEP = -2;

    /** Longer lives count as for ever, which keeps sums of nanoseconds from overflowing. */
    public static final long LONGEST = TimeUnit.DAYS.toMillis(100 * 365);

    private Life() {}
}
