package io.redjay.internal.store;

import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Script;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link WriteOrder}: with a plain command where that will do, and with one script otherwise. */
public final class Write extends EntryRequest {
    /** In the order of the script's numbers. A blind write always reports {@code WAS_ABSENT}. */
    public enum Status {
        WAS_ABSENT,
        WAS_PRESENT,
        GUARD_FAILED,
        /** Writes that look at the entry give way to the lock, so a blind one came between. */
        GUARD_FAILED_UNDER_LOCK,
        LOCKED_OUT
    }

    private static final Status[] STATUSES = Status.values();
    private static final Script STORE = Script.load(Write.class, "grows.lua", "side.lua", "entry.lua", "write.lua");
    private static final Script REMOVE = Script.load(Write.class, "frees.lua", "side.lua", "entry.lua", "write.lua");
    private static final Script STORE_AND_TELL =
            Script.load(Write.class, "grows.lua", "side.lua", "entry.lua", "events.lua", "write.lua");
    private static final Script REMOVE_AND_TELL =
            Script.load(Write.class, "frees.lua", "side.lua", "entry.lua", "events.lua", "write.lua");
    private static final byte[] NX = Command.word("NX");
    private static final byte[] SET = Command.word("SET");
    private static final byte[] PX = Command.word("PX");
    private static final byte[] YES = Command.word("1");
    private static final int LISTENER_WORDS = 4;

    static final byte[] UNLINK = Command.word("UNLINK");

    private final WriteOrder order;

    Write(WriteOrder order, Keyspace keyspace, Lane lane, @Nullable Observation observation) {
        super(order.key(), lane, Retry.NEVER, command(order, keyspace), false, observation);
        this.order = order;
    }

    public WriteOrder order() {
        return order;
    }

    /** Throws if the write failed. */
    public Status status() {
        if (order.isPlainCreate()) {
            return prior() == null ? Status.WAS_ABSENT : Status.GUARD_FAILED;
        }
        Object reply = reply();
        return order.isBlind()
                ? Status.WAS_ABSENT
                : STATUSES[(int) number(list(reply).get(0))];
    }

    /** What was at the key, if the guard failed or the order asked for it. */
    public byte @Nullable [] prior() {
        if (order.isPlainCreate()) {
            return storedInReply();
        }
        return order.isBlind() ? null : storedIn(list().get(1));
    }

    /** Stores a value if the key does not exist, and otherwise returns what it holds. */
    static Command create(RedisKey key, byte[] value, long life) {
        return life == Life.FOREVER
                ? Command.of(SET, key.bytes(), value, NX, GET)
                : Command.of(SET, key.bytes(), value, NX, GET, PX, Command.word(life));
    }

    private static Command command(WriteOrder order, Keyspace keyspace) {
        if (order.isPlainCreate()) {
            return create(order.key(), Objects.requireNonNull(order.value()), order.createLife());
        }
        return order.isBlind() ? blind(order) : script(order, keyspace);
    }

    private static Command blind(WriteOrder order) {
        byte[] key = order.key().bytes();
        byte[] value = order.value();
        if (value == null) {
            return Command.of(UNLINK, key);
        }
        return order.createLife() == Life.FOREVER
                ? Command.of(SET, key, value)
                : Command.of(SET, key, value, PX, Command.word(order.createLife()));
    }

    private static Command script(WriteOrder order, Keyspace keyspace) {
        RedisKey key = order.key();
        String token = order.lockToken();
        boolean capped = order.ceiling() != Life.FOREVER;
        boolean heard = order.audience() != Audience.NOBODY;
        byte[][] words = {
            key.bytes(),
            order.guard().kind,
            order.guard().expected,
            Objects.requireNonNullElse(order.value(), EMPTY),
            Command.word(order.createLife()),
            Command.word(order.updateLife()),
            order.report() == WriteOrder.Report.VALUE ? YES : EMPTY,
            token == null ? EMPTY : keyspace.lock(key),
            token == null ? EMPTY : Command.word(token),
            capped ? keyspace.ceiling(key) : EMPTY,
            capped ? Command.word(order.ceiling()) : EMPTY,
            keyspace.channel(),
            heard ? Command.word(order.audience()) : EMPTY,
            (order.audience() & Audience.EXPIRY) != 0 ? keyspace.shadow(key) : EMPTY,
            heard ? order.origin().bytes() : EMPTY
        };
        if (heard) {
            return (order.value() == null ? REMOVE_AND_TELL : STORE_AND_TELL).call(1, words);
        }
        return (order.value() == null ? REMOVE : STORE).call(1, Arrays.copyOf(words, words.length - LISTENER_WORDS));
    }
}
