package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a load lease leaves at an entry's own key, so that any write or delete voids the lease. It starts with a zero
 * byte, which no value does.
 */
public final class Placeholder {
    private static final byte[] FOUND_NOTHING = {'!'};

    private Placeholder() {}

    /** A placeholder that {@code serial} sets apart from the owner's others. */
    public static byte[] of(String owner, long serial) {
        return Command.word(prefix(owner) + serial);
    }

    public static boolean is(byte @Nullable [] stored) {
        return stored != null && stored.length > 0 && stored[0] == 0;
    }

    public static boolean isOwnedBy(String owner, byte[] stored) {
        return Keyspace.startsWith(stored, Command.word(prefix(owner)));
    }

    /** Whether {@code stored} says that the load behind {@code placeholder} ended without a value. */
    public static boolean foundNothing(byte[] placeholder, byte[] stored) {
        return Arrays.equals(stored, afterFindingNothing(placeholder));
    }

    static byte[] afterFindingNothing(byte[] placeholder) {
        return Keyspace.join(placeholder, FOUND_NOTHING);
    }

    private static String prefix(String owner) {
        return "\0loading:" + owner + ':';
    }
}
