package io.redjay.internal.store;

import io.redjay.internal.redis.Command;

/** What Redis must find at a key for a write to go ahead. A load's placeholder counts as absent. */
public final class Guard {
    public static final Guard ANY = new Guard("any", EntryRequest.EMPTY);
    public static final Guard ABSENT = new Guard("absent", EntryRequest.EMPTY);
    /** May also fail on a placeholder, and in return may need no script. */
    public static final Guard LIKELY_ABSENT = new Guard("absent", EntryRequest.EMPTY);

    public static final Guard PRESENT = new Guard("present", EntryRequest.EMPTY);

    final byte[] kind;
    final byte[] expected;

    private Guard(String kind, byte[] expected) {
        this.kind = Command.word(kind);
        this.expected = expected;
    }

    boolean isLease() {
        return Placeholder.is(expected);
    }

    public static Guard same(byte[] stored) {
        return new Guard("same", stored);
    }

    /** The entry is the very one of which {@link ReloadStore} gave this stamp, though it may have expired since. */
    static Guard stamped(byte[] stamp) {
        return new Guard("stamp", stamp);
    }
}
