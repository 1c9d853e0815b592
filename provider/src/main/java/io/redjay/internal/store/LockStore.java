package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.Script;
import java.util.ArrayList;
import java.util.List;

/** The commands of an entry's lock. It lives in a key of its own, so that no put can void it. */
public final class LockStore {
    private static final Script LOCK = Script.load(LockStore.class, "frees.lua", "lock.lua");

    private final Router router;
    private final Keyspace keyspace;

    public LockStore(Router router, Keyspace keyspace) {
        this.router = router;
        this.keyspace = keyspace;
    }

    /** The key whose invalidation tells a waiter to {@link #join} again. */
    public RedisKey keyOf(RedisKey entry) {
        return new RedisKey(keyspace.lock(entry));
    }

    /** Takes a place in the queue, or keeps it, and returns whether it is the first. */
    public boolean join(RedisKey entry, String token) {
        return router.execute(request(entry, token, "join", Lane.TRACKED)).number() == 1;
    }

    /** Takes the locks that are free, and returns their entries. */
    public List<RedisKey> takeFree(List<RedisKey> entries, String token) {
        return select(entries, token, "try", 1);
    }

    /** Returns the entries whose lock is known to have been lost. A lock that cannot be reached ends by itself. */
    public List<RedisKey> leave(List<RedisKey> entries, String token) {
        return select(entries, token, "leave", 0);
    }

    /** Does not wait. */
    public void renew(RedisKey entry, String token) {
        router.submit(request(entry, token, "renew", Lane.PLAIN));
    }

    private List<RedisKey> select(List<RedisKey> entries, String token, String action, long answer) {
        List<Request> requests = entries.stream()
                .map(entry -> request(entry, token, action, Lane.PLAIN))
                .toList();
        router.execute(requests);
        List<RedisKey> selected = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            if (requests.get(i).succeeded() && requests.get(i).number() == answer) {
                selected.add(entries.get(i));
            }
        }
        return selected;
    }

    private Request request(RedisKey entry, String token, String action, Lane lane) {
        byte[] lock = keyspace.lock(entry);
        Command command = LOCK.call(1, lock, Command.word(token), Command.word(action), LeaseStore.HOLD_MILLIS);
        return new Request(entry.slot(), lane, Request.Retry.HARMLESS, command);
    }
}
