package io.redjay.internal.store;

import io.redjay.internal.redis.Abilities;
import io.redjay.internal.redis.Command;
import io.redjay.internal.redis.Lane;
import io.redjay.internal.redis.Script;
import java.util.Arrays;
import java.util.List;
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
    private static final Script STORE = Script.load(Write.class, "grows.lua", "write.lua");
    private static final Script REMOVE = Script.load(Write.class, "frees.lua", "write.lua");
    private static final Script STORE_AND_TELL =
            Script.load(Write.class, "grows-and-tells.lua", "shadows.lua", "write.lua");
    private static final Script REMOVE_AND_TELL =
            Script.load(Write.class, "frees-and-tells.lua", "shadows.lua", "write.lua");
    private static final Script PUT_AND_TELL = Script.load(Write.class, "grows-and-tells.lua", "put.lua");
    private static final byte[] NX = Command.word("NX");
    private static final byte[] SET = Command.word("SET");
    static final byte[] PX = Command.word("PX");
    private static final byte[] YES = Command.word("1");
    private static final int LISTENER_WORDS = 4;

    private static final byte[] UNLINK = Command.word("UNLINK");

    private static final byte[] IFEQ = Command.word("IFEQ");

    private enum Form {
        BLIND,
        CREATE,
        SWAP,
        SCRIPT
    }

    private final WriteOrder order;
    private final Form form;
    private final Abilities servers;

    Write(
            WriteOrder order,
            Keyspace keyspace,
            Grace grace,
            Lane lane,
            @Nullable Observation observation,
            Abilities servers) {
        this(order, form(order, grace, servers), keyspace, grace, lane, observation, servers);
    }

    private Write(
            WriteOrder order,
            Form form,
            Keyspace keyspace,
            Grace grace,
            Lane lane,
            @Nullable Observation observation,
            Abilities servers) {
        super(order.key(), lane, Retry.NEVER, command(order, form, keyspace, grace), false, observation);
        this.order = order;
        this.form = form;
        this.servers = servers;
    }

    public WriteOrder order() {
        return order;
    }

    /** Throws if the write failed. */
    public Status status() {
        return switch (form) {
            case BLIND -> {
                reply();
                yield Status.WAS_ABSENT;
            }
            case CREATE -> prior() == null ? Status.WAS_ABSENT : Status.GUARD_FAILED;
            case SWAP ->
                !isSwapRefused() && Arrays.equals(prior(), order.guard().expected)
                        ? Status.WAS_ABSENT
                        : Status.GUARD_FAILED;
            case SCRIPT -> STATUSES[(int) number(reply() instanceof List<?> pair ? pair.get(0) : reply())];
        };
    }

    /** What was at the key, if the guard failed or the order asked for it. */
    public byte @Nullable [] prior() {
        return switch (form) {
            case BLIND -> null;
            case CREATE -> storedInReply();
            // A guard that fails on an entry that looks unchanged makes the caller try again, with the script.
            case SWAP -> isSwapRefused() ? order.guard().expected : storedInReply();
            case SCRIPT -> reply() instanceof List<?> pair ? storedIn(pair.get(1)) : null;
        };
    }

    @Override
    protected void onDone() {
        if (isSwapRefused()) {
            servers.refusedIfEq();
        }
    }

    private boolean isSwapRefused() {
        return form == Form.SWAP && failedWith("ERR");
    }

    /** Stores a value if the key does not exist, and otherwise returns what it holds. */
    static Command create(RedisKey key, byte[] value, long life) {
        return living(life, SET, key.bytes(), value, NX, GET);
    }

    /** The same, but returns only whether it did. */
    static Command createBlindly(RedisKey key, byte[] value, long life) {
        return living(life, SET, key.bytes(), value, NX);
    }

    private static Form form(WriteOrder order, Grace grace, Abilities servers) {
        if (order.isBlind()) {
            return Form.BLIND;
        } else if (order.isPlainCreate() && grace.isNone()) {
            return Form.CREATE;
        }
        return order.isPlainSwap() && servers.hasIfEq() ? Form.SWAP : Form.SCRIPT;
    }

    private static Command command(WriteOrder order, Form form, Keyspace keyspace, Grace grace) {
        byte[] key = order.key().bytes();
        byte[] value = order.value();
        if (form == Form.SCRIPT) {
            return order.isBlindButHeard() && grace.isNone()
                    ? putAndTell(order, keyspace)
                    : script(order, keyspace, grace);
        } else if (value == null) {
            return Command.of(UNLINK, key);
        } else if (form == Form.SWAP) {
            return living(order.createLife(), SET, key, value, IFEQ, order.guard().expected, GET);
        }
        return form == Form.CREATE
                ? create(order.key(), value, order.createLife())
                : living(order.createLife(), SET, key, value);
    }

    private static Command living(long life, byte[]... set) {
        if (life == Life.FOREVER) {
            return Command.of(set);
        }
        byte[][] words = Arrays.copyOf(set, set.length + 2);
        words[set.length] = PX;
        words[set.length + 1] = Command.word(life);
        return Command.of(words);
    }

    private static Command putAndTell(WriteOrder order, Keyspace keyspace) {
        return PUT_AND_TELL.call(
                1,
                order.key().bytes(),
                Objects.requireNonNull(order.value()),
                Command.word(order.createLife()),
                keyspace.channel(order.key()),
                Command.word(order.audience()),
                order.origin().bytes());
    }

    private static Command script(WriteOrder order, Keyspace keyspace, Grace grace) {
        RedisKey key = order.key();
        String token = order.mindsLock() ? order.lockToken() : null;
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
            grace.word(),
            heard ? keyspace.channel(key) : EMPTY,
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
