package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Request;
import io.redjay.internal.redis.Router;
import io.redjay.internal.redis.Script;
import io.redjay.internal.redis.Slots;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one cache keeps in Redis for its listeners: who they are, and when entries are due to expire. */
public final class EventStore {
    /** How long an announcement outlasts a listener that has died. */
    public static final Duration ANNOUNCEMENT = Duration.ofSeconds(30);

    /** One for each range of slots, so that a listener can hear it on the primary that publishes it. */
    public static final int CHANNELS = 128;

    /** One of a cache's channels. */
    public record Channel(int number, RedisKey name) {
        public int slot() {
            return name.slot();
        }

        /** The shard channel for the roster in {@code audience}. */
        public byte[] shard(int audience) {
            return Keyspace.join(name.bytes(), Command.word(audience));
        }

        /** Takes a channel's name, or that of one of its shard channels. */
        public static RedisKey nameOf(byte[] channel) {
            int end = channel.length;
            while (end > 0 && channel[end - 1] != '}') {
                end--;
            }
            return new RedisKey(Arrays.copyOf(channel, end));
        }
    }

    /** The audience with a listener in it, and whether the last one had left that listener out. */
    public record Announcement(int audience, boolean wasLeftOut) {}

    private static final Script ANNOUNCE = Script.load(EventStore.class, "frees.lua", "announce.lua");
    private static final Script SCHEDULE = Script.load(EventStore.class, "frees.lua", "schedule.lua");
    private static final Script EXPIRE = Script.load(EventStore.class, "frees-and-tells.lua", "expire.lua");
    private static final int SWEEP_SIZE = 1000;

    private final Router router;
    private final Keyspace keyspace;

    public EventStore(Router router, Keyspace keyspace) {
        this.router = router;
        this.keyspace = keyspace;
    }

    /** The number of the channel that carries an entry's events. */
    public static int channelOf(RedisKey entry) {
        return entry.slotRange(CHANNELS);
    }

    public Channel channel(int number) {
        return new Channel(number, new RedisKey(keyspace.channel(number)));
    }

    /** The key that holds the {@link Audience} as a decimal number while anyone listens. */
    public RedisKey audienceKey() {
        return keyspace.audience();
    }

    /** With subscriptions that were made {@code anew} it starts a new roster, since Redis may still count the old ones. */
    public Announcement announce(long listener, int wanted, boolean anew) {
        byte[] key = audienceKey().bytes();
        Command command = ANNOUNCE.call(
                1,
                key,
                keyspace.listeners(),
                Command.word(listener),
                Command.word(wanted),
                Command.word(ANNOUNCEMENT.toMillis()),
                Command.word(router.isSingleServer() ? "none" : anew ? "new" : "same"));
        // Sent again, it would find the listener on record, and hide that it was left out.
        Request request = new Request(Slots.of(key), Lane.PLAIN, Request.Retry.NEVER, command);
        List<?> reply = router.execute(request).list();
        return new Announcement((int) Request.number(reply.get(0)), Request.number(reply.get(1)) == 1);
    }

    /** Notes in how many milliseconds to look at each entry. */
    public Pending schedule(Map<RedisKey, Long> lives) {
        if (lives.isEmpty()) {
            return Pending.DONE;
        }
        Request request = indexRequest(0, lives);
        return router.begin(List.of(request)).then(request::reply);
    }

    /** Publishes the expiry of some entries that are due, and returns whether more may be. */
    public boolean sweep(int audience) {
        List<RedisKey> due = router.execute(indexRequest(SWEEP_SIZE, Map.of())).list().stream()
                .map(key -> new RedisKey(Request.bytes(key)))
                .toList();
        List<Request> checks = new ArrayList<>();
        for (RedisKey key : due) {
            Command command =
                    EXPIRE.call(1, key.bytes(), keyspace.channel(key), Command.word(audience), keyspace.shadow(key));
            checks.add(request(key.bytes(), command));
        }
        router.execute(checks);
        Map<RedisKey, Long> later = new HashMap<>();
        for (int i = 0; i < due.size(); i++) {
            if (checks.get(i).succeeded()) {
                later.put(due.get(i), checks.get(i).number());
            }
        }
        schedule(later).await();
        return due.size() == SWEEP_SIZE;
    }

    private Request indexRequest(int take, Map<RedisKey, Long> lives) {
        byte[] index = keyspace.expiryIndex();
        List<byte[]> words = new ArrayList<>(List.of(index, Command.word(take)));
        lives.forEach((key, life) -> words.addAll(List.of(key.bytes(), Command.word(life))));
        return request(index, SCHEDULE.call(1, words.toArray(byte[][]::new)));
    }

    private static Request request(byte[] key, Command command) {
        return new Request(Slots.of(key), Lane.PLAIN, Request.Retry.HARMLESS, command);
    }
}
