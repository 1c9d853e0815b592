package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a load lease leaves at an entry's own key, so that any write or delete voids the lease. It starts with a zero
 * byte, which no value does.
 */
public final class Placeholder {
    // The scripts add these.
    private static final char FOUND_NOTHING = '!';
    private static final char FOLLOWS_NOTHING = '?';

    private Placeholder() {}

    /** A placeholder that {@code serial} sets apart from the owner's others. */
    public static byte[] of(String owner, long serial) {
        return Command.word(prefix(owner) + serial + '.');
    }

    /** The same for a lookup. Nobody waits for such a lease: {@code claim.lua} displaces it. */
    public static byte[] ofLookup(String owner, long serial) {
        return of("lookup:" + owner, serial);
    }

    public static boolean is(byte @Nullable [] stored) {
        return stored != null && stored.length > 0 && stored[0] == 0;
    }

    /** Whether the key is free or leased. Other bytes are a value, though this JVM may be unable to read it. */
    public static boolean orNothing(byte @Nullable [] stored) {
        return stored == null || is(stored);
    }

    public static boolean isOwnedBy(String owner, byte[] stored) {
        return Keyspace.startsWith(stored, Command.word(prefix(owner)));
    }

    /** Whether {@code stored} is the lease that was taken with {@code placeholder}. */
    public static boolean isLease(byte[] placeholder, byte[] stored) {
        return Keyspace.startsWith(stored, placeholder);
    }

    /** Whether {@code stored} is the placeholder of a load that has not ended. */
    public static boolean isLoading(byte @Nullable [] stored) {
        return stored != null && is(stored) && stored[stored.length - 1] != FOUND_NOTHING;
    }

    /** Whether {@code stored} says that a load has found nothing since the caller saw {@code before}. */
    public static boolean foundNothing(byte @Nullable [] before, byte @Nullable [] stored) {
        return isLoading(before)
                && stored != null
                && !Arrays.equals(before, stored)
                && (!isLoading(stored) || stored[stored.length - 1] == FOLLOWS_NOTHING);
    }

    private static String prefix(String owner) {
        return "\0loading:" + owner + ':';
    }
}
