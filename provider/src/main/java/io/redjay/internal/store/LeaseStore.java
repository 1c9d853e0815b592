package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.Script;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The commands of the load lease. See {@link Placeholder}. */
public final class LeaseStore {
    /** How long a lease or a lock outlasts a holder that has died. */
    public static final Duration HOLD = Duration.ofSeconds(4);

    public static final Duration RENEWAL = HOLD.dividedBy(4);

    private static final Script CLAIM =
            Script.load(LeaseStore.class, "grows.lua", "side.lua", "entry.lua", "claim.lua");
    private static final Script REPLACE =
            Script.load(LeaseStore.class, "frees.lua", "side.lua", "entry.lua", "lease.lua");
    private static final byte[] HOLD_MILLIS = Command.word(HOLD.toMillis());
    private static final byte[] FOUND_NOTHING_MILLIS = Command.word(1000);

    private final Router router;

    public LeaseStore(Router router) {
        this.router = router;
    }

    /** An attempt to take one lease. One that meets another's placeholder leaves the key tracked. */
    public static final class Claim extends Request {
        /**
         * @param awaited the placeholder that the caller met last time
         * @param displaced bytes that do not stand in the way
         */
        public Claim(RedisKey key, byte[] placeholder, byte @Nullable [] awaited, byte @Nullable [] displaced) {
            super(
                    key.slot(),
                    Lane.TRACKED,
                    Retry.HARMLESS,
                    CLAIM.call(
                            1,
                            key.bytes(),
                            placeholder,
                            HOLD_MILLIS,
                            Objects.requireNonNullElse(awaited, EntryRequest.EMPTY),
                            Objects.requireNonNullElse(displaced, placeholder)));
        }

        /** What is at the key now. Throws if the claim failed. */
        public byte[] stored() {
            return bytes(list().get(0));
        }

        /** How long another's placeholder lasts unless it is renewed. */
        public Duration life() {
            long millis = number(list().get(1));
            return millis < 0 ? HOLD : Duration.ofMillis(millis + 1);
        }
    }

    public void claim(List<Claim> claims) {
        router.execute(claims);
    }

    /** Does not wait. */
    public void renew(RedisKey key, byte[] placeholder) {
        router.submit(replace(key, placeholder, placeholder, HOLD_MILLIS));
    }

    /** Ends leases, and tells their waiters whether to load in turn. A lease that cannot be reached ends by itself. */
    public void release(List<RedisKey> keys, byte[] placeholder, boolean foundNothing) {
        byte[] successor = foundNothing ? Placeholder.afterFindingNothing(placeholder) : EntryRequest.EMPTY;
        router.execute(keys.stream()
                .map(key -> replace(key, placeholder, successor, FOUND_NOTHING_MILLIS))
                .toList());
    }

    private static Request replace(RedisKey key, byte[] placeholder, byte[] successor, byte[] life) {
        Command command = REPLACE.call(1, key.bytes(), placeholder, successor, life);
        return new Request(key.slot(), Lane.PLAIN, Request.Retry.HARMLESS, command);
    }
}
