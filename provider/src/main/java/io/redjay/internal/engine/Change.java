package io.redjay.internal.engine;

import io.redjay.internal.engine.Operation.Condition;
import io.redjay.internal.events.Ticket;
import io.redjay.internal.near.Copy;
import io.redjay.internal.store.Guard;
import io.redjay.internal.store.Life;
import io.redjay.internal.store.Placeholder;
import io.redjay.internal.store.RedisKey;
import io.redjay.internal.store.StoredEvent;
import java.util.Arrays;
import java.util.Objects;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * One operation on one entry, from the caller's wish to its outcome.
 *
 * <p>Its condition is first put to Redis as a {@link Guard} on bytes, which usually settles it in one round trip. When
 * the guard fails, the entry that Redis found is judged here, by Java's rules, and may lead to a narrower guard.
 */
final class Change implements Encoded {
    private enum State {
        OPEN,
        APPLIED,
        REJECTED,
        FAILED
    }

    final Operation operation;
    final Target target;
    final @Nullable Object value;
    final byte @Nullable [] encoded;

    private final Coding coding;
    private byte @Nullable [] expectedBytes;
    private boolean expectedBytesAreAGuess;
    private @Nullable Guard stamp;
    private State state = State.OPEN;
    private boolean expiredAtOnce;

    /** The last that we have seen of the entry. */
    @Nullable
    Seen seen;

    /** The life that the caller has asked for, or {@link Life#KEEP} to leave it to the cache. */
    long life = Life.KEEP;

    /** Whether the load lease that the change builds on is another caller's. */
    boolean borrowsLease;

    boolean keepNearby;
    boolean reachedWriter;
    boolean existed;
    boolean lockedOut;
    boolean lostToBlindWrite;

    @Nullable
    Object prior;

    @Nullable
    CacheException failure;

    @Nullable
    Ticket ticket;

    @Nullable
    StoredEvent event;

    /** Throws if the value cannot be stored. */
    Change(Operation operation, Target target, @Nullable Object value, Coding coding) {
        this(operation, target, value, value == null ? null : coding.values.encode(value), coding);
    }

    Change(Operation operation, Target target, @Nullable Object value, byte @Nullable [] encoded, Coding coding) {
        this.operation = operation;
        this.target = target;
        this.value = value;
        this.encoded = encoded;
        this.coding = coding;
    }

    Change ifEqualTo(Object expected) {
        expectedBytes = coding.values.encode(expected);
        return this;
    }

    Change ifUnchangedSince(Seen basis) {
        seen = basis;
        Copy copy = basis.copy();
        // A near copy does not keep its bytes. The caller may have changed its own instance, so take another.
        Object original = copy == null ? null : copy.value();
        expectedBytesAreAGuess = original != null;
        expectedBytes = original != null ? coding.values.encode(original) : basis.stored();
        return this;
    }

    /** Stores what a loader or a caller has found, and keeps it nearby. */
    static Change load(Target target, @Nullable Object value, Coding coding) {
        Change change = new Change(Operation.LOAD, target, value, coding);
        change.keepNearby = true;
        return change;
    }

    /** Redis alone can judge this guard, so a change that fails it is rejected. */
    Change ifStamped(Guard guard) {
        stamp = guard;
        return this;
    }

    Guard guard() {
        if (stamp != null) {
            return stamp;
        }
        Condition condition = operation.condition;
        if (seen == null || seen.copy() != null) {
            return switch (condition) {
                case ALWAYS -> Guard.ANY;
                case ABSENT -> Guard.LIKELY_ABSENT;
                case PRESENT -> Guard.PRESENT;
                case EQUAL, UNCHANGED -> Guard.same(Objects.requireNonNull(expectedBytes));
            };
        }
        byte[] stored = seen.stored();
        if (stored == null || (Placeholder.is(stored) && condition != Condition.UNCHANGED)) {
            return Guard.ABSENT;
        }
        boolean anyValueWillDo = seen.isPresent() && (condition == Condition.ALWAYS || condition == Condition.PRESENT);
        return anyValueWillDo ? Guard.PRESENT : Guard.same(stored);
    }

    /** Takes note of the entry as it is, and rejects the change if its condition does not hold. */
    void consider(Seen current) {
        seen = current;
        existed = current.isPresent();
        if (stamp != null || !accepts(current)) {
            reject();
        }
    }

    private boolean accepts(Seen current) {
        Object found = current.value();
        return switch (operation.condition) {
            case ALWAYS -> true;
            case ABSENT -> found == null;
            case PRESENT -> found != null;
            case EQUAL ->
                found != null
                        && (Arrays.equals(expectedBytes, current.stored())
                                || Objects.deepEquals(coding.decode(expectedBytes), found));
            case UNCHANGED ->
                Arrays.equals(expectedBytes, current.stored())
                        || (expectedBytesAreAGuess
                                && found != null
                                && Arrays.equals(expectedBytes, coding.values.encode(found)));
        };
    }

    /** @param expiredAtOnce whether a new entry was given no life, and so never came to be */
    void applied(boolean existed, boolean expiredAtOnce) {
        this.existed = existed;
        this.expiredAtOnce = expiredAtOnce;
        state = State.APPLIED;
    }

    void reject() {
        state = State.REJECTED;
    }

    void fail(CacheException cause) {
        failure = cause;
        state = State.FAILED;
    }

    @Override
    public RedisKey id() {
        return target.id();
    }

    @Override
    public long bytes() {
        return encoded == null ? 0 : encoded.length;
    }

    boolean isOpen() {
        return state == State.OPEN;
    }

    boolean isApplied() {
        return state == State.APPLIED;
    }

    boolean isRejected() {
        return state == State.REJECTED;
    }

    boolean storedValue() {
        return isApplied() && value != null && !expiredAtOnce;
    }

    /** Whether the change builds on a load lease of ours. */
    boolean holdsLease() {
        return operation.condition == Condition.UNCHANGED && Placeholder.is(expectedBytes) && !borrowsLease;
    }
}
