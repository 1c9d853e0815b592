package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.Script;
import io.redjay.internal.support.Pending;
import java.util.Collection;
import java.util.List;

/**
 * The commands by which one caller of the fleet reloads an entry that stays in place meanwhile. Its claim lives in a side
 * key. Its result is stored only under the entry's <i>stamp</i>: a digest of the value with the moment at which it
 * expires, which even a put of the same value changes.
 */
public final class ReloadStore {
    private static final Script SCRIPT = Script.load(ReloadStore.class, "frees.lua", "reload.lua");
    private static final Verdict[] VERDICTS = Verdict.values();
    private static final byte[] FAILURE_MILLIS = Command.word(1000);

    /** In the order of the script's numbers. */
    public enum Verdict {
        /** The entry is gone, or has more time left than the caller thought. */
        NOT_DUE,
        WON,
        TAKEN,
        /** A reload has failed within the last second. */
        FAILED
    }

    /** An attempt to become the one who reloads an entry. Its methods throw if it failed. */
    public static final class Claim extends EntryRequest {
        private Claim(RedisKey key, Lane lane, Command command) {
            super(key, lane, Retry.HARMLESS, command, false, null);
        }

        public Verdict verdict() {
            return VERDICTS[(int) number(list().get(0))];
        }

        /** For a claim that has won. */
        public Guard guard() {
            return Guard.stamped(bytes(list().get(1)));
        }
    }

    private final Router router;
    private final Keyspace keyspace;

    public ReloadStore(Router router, Keyspace keyspace) {
        this.router = router;
        this.keyspace = keyspace;
    }

    /**
     * Prepares a claim.
     *
     * @param dueMillis the longest TTL with which the entry needs a reload
     * @param tracked whether the caller will sleep until the entry changes if another has it
     */
    public Claim claimOf(RedisKey key, byte[] token, long dueMillis, boolean tracked) {
        return new Claim(
                key, tracked ? Lane.TRACKED : Lane.PLAIN, call(key, "claim", token, LeaseStore.HOLD_MILLIS, dueMillis));
    }

    public Pending claim(List<Claim> claims) {
        return router.begin(claims);
    }

    /** Does not wait. */
    public void renew(RedisKey key, byte[] token) {
        router.submit(request(key, "renew", token, LeaseStore.HOLD_MILLIS));
    }

    /** Ends claims whose entries stay as they are, and wakes their waiters. One that cannot be reached ends by itself. */
    public Pending release(Collection<RedisKey> keys, byte[] token, boolean failed) {
        return router.begin(keys.stream()
                .map(key -> request(key, failed ? "fail" : "release", token, FAILURE_MILLIS))
                .toList());
    }

    private Request request(RedisKey key, String action, byte[] token, byte[] life) {
        return new Request(key.slot(), Lane.PLAIN, Request.Retry.HARMLESS, call(key, action, token, life, 0));
    }

    private Command call(RedisKey key, String action, byte[] token, byte[] life, long dueMillis) {
        return SCRIPT.call(
                1, key.bytes(), keyspace.reload(key), Command.word(action), token, life, Command.word(dueMillis));
    }
}
