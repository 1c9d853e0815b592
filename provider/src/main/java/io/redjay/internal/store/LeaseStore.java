package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.Script;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The commands of the load lease. See {@link Placeholder}. */
public final class LeaseStore {
    /** How long a lease or a lock outlasts a holder that has died. */
    public static final Duration HOLD = Duration.ofSeconds(4);

    public static final Duration RENEWAL = HOLD.dividedBy(4);

    private static final Script CLAIM = Script.load(LeaseStore.class, "grows.lua", "claim.lua");
    private static final Script LEASE = Script.load(LeaseStore.class, "frees.lua", "lease.lua");
    static final byte[] HOLD_MILLIS = Command.word(HOLD.toMillis());
    private static final byte[] FOUND_NOTHING_MILLIS = Command.word(1000);

    private final Router router;
    private final Grace grace;

    public LeaseStore(Router router, Grace grace) {
        this.router = router;
        this.grace = grace;
    }

    /** An attempt to take one lease. */
    public static final class Claim extends EntryRequest {
        private final byte[] placeholder;
        private final boolean plain;

        private Claim(RedisKey key, byte[] placeholder, boolean plain, Command command) {
            super(key, plain ? Lane.PLAIN : Lane.TRACKED, Retry.HARMLESS, command, false, null);
            this.placeholder = placeholder;
            this.plain = plain;
        }

        /** What is at the key now, or null for a value too large for this lane. Throws if the claim failed. */
        public byte @Nullable [] stored() {
            return plain ? Objects.requireNonNullElse(storedInReply(), placeholder) : storedIn(list().get(0));
        }

        /** How long a caller who met another's placeholder may sleep. No push wakes it after a plain command. */
        public Duration sleep() {
            if (plain) {
                return Duration.ZERO;
            }
            long millis = number(list().get(1));
            return millis < 0 ? HOLD : Duration.ofMillis(millis + 1);
        }
    }

    /** For a key that held nothing a moment ago, which a plain command will usually take. */
    public Claim claimOfFreeKey(RedisKey key, Bid bid) {
        // Only the script can tell that a value is in its grace period.
        return grace.isNone()
                ? new Claim(key, bid.placeholder(), true, bid.claimFreeKey(key))
                : claimOfUsedKey(key, bid, false, null);
    }

    /**
     * For a key that held something.
     *
     * @param hasWaited whether a load that has just found nothing answers this caller
     * @param displaced bytes that do not stand in the way
     */
    public Claim claimOfUsedKey(RedisKey key, Bid bid, boolean hasWaited, byte @Nullable [] displaced) {
        Command command = CLAIM.call(
                1,
                key.bytes(),
                bid.placeholder(),
                Command.word(bid.hold().toMillis()),
                Command.word(hasWaited ? "1" : ""),
                Objects.requireNonNullElse(displaced, bid.placeholder()),
                Command.word(ValueSizes.LARGE),
                grace.word());
        return new Claim(key, bid.placeholder(), false, command);
    }

    public Pending claim(List<Claim> claims) {
        return router.begin(claims);
    }

    /** Does not wait. */
    public void renew(RedisKey key, byte[] placeholder) {
        router.submit(request(key, placeholder, "renew", HOLD_MILLIS));
    }

    /** Ends leases, and tells their waiters whether to load in turn. A lease that cannot be reached ends by itself. */
    public Pending release(List<RedisKey> keys, byte[] placeholder, boolean foundNothing) {
        return router.begin(keys.stream()
                .map(key -> request(key, placeholder, foundNothing ? "finish" : "release", FOUND_NOTHING_MILLIS))
                .toList());
    }

    private static Request request(RedisKey key, byte[] placeholder, String action, byte[] life) {
        Command command = LEASE.call(1, key.bytes(), placeholder, Command.word(action), life);
        return new Request(key.slot(), Lane.PLAIN, Request.Retry.HARMLESS, command);
    }
}
