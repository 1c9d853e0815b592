package io.redjay.internal.engine;

import static java.util.Objects.requireNonNull;

import io.redjay.internal.store.Life;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The writes, each as an {@link Operation} and the part of its outcome that the caller gets. */
public final class Writes {
    private final Committer committer;
    private final Coding coding;
    private final Expiry expiry;
    private final Async async;
    private final Turns turns = new Turns();

    Writes(Committer committer, Coding coding, Expiry expiry, Async async) {
        this.committer = committer;
        this.coding = coding;
        this.expiry = expiry;
        this.async = async;
    }

    /** A write to one key, to be made in one of two ways. */
    public final class Plan<T extends @Nullable Object> {
        private final Operation operation;
        private final Object key;
        private final @Nullable Object value;
        private final Function<Change, T> outcome;
        private @Nullable Object expected;
        private long life = Life.KEEP;

        private Plan(Operation operation, Object key, @Nullable Object value, Function<Change, T> outcome) {
            this.operation = operation;
            this.key = key;
            this.value = value;
            this.outcome = outcome;
        }

        public Plan<T> living(Duration ttl) {
            life = expiry.lifeOf(requireNonNull(ttl, "ttl"));
            return this;
        }

        private Plan<T> ifEqualTo(Object old) {
            expected = old;
            return this;
        }

        public T now() {
            Change change = change(key);
            committer.commit(List.of(change), false).await();
            return outcome.apply(change);
        }

        public CompletableFuture<T> async() {
            return inTurn(
                    () -> List.of(change(coding.snapshot(key))),
                    changes -> committer.commit(changes, false),
                    changes -> outcome.apply(changes.get(0)));
        }

        private Change change(Object ownKey) {
            Change change = new Change(operation, coding.target(ownKey), value, coding);
            change.life = life;
            return expected == null ? change : change.ifEqualTo(expected);
        }
    }

    public Plan<@Nullable Void> put(Object key, Object value) {
        return new Plan<>(Operation.PUT, key, value, change -> null);
    }

    public Plan<@Nullable Object> getAndPut(Object key, Object value) {
        return new Plan<>(Operation.GET_AND_CHANGE, key, value, change -> change.prior);
    }

    public Plan<Boolean> putIfAbsent(Object key, Object value) {
        return new Plan<>(Operation.PUT_IF_ABSENT, key, value, Change::storedValue);
    }

    public Plan<Boolean> replace(Object key, Object value) {
        return new Plan<>(Operation.REPLACE, key, value, Change::isApplied);
    }

    public Plan<Boolean> replace(Object key, Object expected, Object value) {
        return new Plan<>(Operation.CHANGE_IF_EQUAL, key, value, Change::isApplied).ifEqualTo(expected);
    }

    public Plan<@Nullable Object> getAndReplace(Object key, Object value) {
        return new Plan<>(Operation.GET_AND_REPLACE, key, value, change -> change.prior);
    }

    public Plan<Boolean> remove(Object key) {
        return new Plan<>(Operation.REMOVE, key, null, change -> change.existed);
    }

    public Plan<Boolean> remove(Object key, Object expected) {
        return new Plan<>(Operation.CHANGE_IF_EQUAL, key, null, Change::isApplied).ifEqualTo(expected);
    }

    public Plan<@Nullable Object> getAndRemove(Object key) {
        return new Plan<>(Operation.GET_AND_CHANGE, key, null, change -> change.prior);
    }

    public void putAll(Map<?, ?> entries) {
        commitAll(entries.entrySet(), (Map.Entry<?, ?> entry) -> putInBulk(entry.getKey(), entry.getValue()))
                .await();
    }

    public CompletableFuture<@Nullable Void> putAllAsync(Map<?, ?> entries) {
        return allInTurn(
                entries.entrySet(),
                (Map.Entry<?, ?> entry) -> putInBulk(coding.snapshot(entry.getKey()), entry.getValue()));
    }

    public void removeAll(Set<?> keys) {
        commitAll(keys, key -> removeInBulk(coding.target(key))).await();
    }

    public CompletableFuture<@Nullable Void> removeAllAsync(Set<?> keys) {
        return allInTurn(keys, key -> removeInBulk(coding.target(coding.snapshot(key))));
    }

    void removeAll(List<Target> targets) {
        commitAll(targets, this::removeInBulk).await();
    }

    void remove(Target target) {
        committer
                .commit(List.of(new Change(Operation.REMOVE, target, null, coding)), false)
                .await();
    }

    private Change putInBulk(Object key, Object value) {
        return new Change(Operation.PUT, coding.target(key), value, coding);
    }

    private Change removeInBulk(Target target) {
        return new Change(Operation.REMOVE_IN_BULK, target, null, coding);
    }

    private <T> Pending commitAll(Iterable<? extends T> items, Function<T, Change> changes) {
        if (committer.writesThrough()) {
            // The writer runs before anything is sent, so there is nothing to overlap, and it likes large batches.
            return Pending.blocking(() -> Chunks.each(
                    items,
                    changes,
                    Change::bytes,
                    chunk -> committer.commit(chunk, true).await()));
        }
        return new Overlap<T, Change>(
                items,
                (item, overlap) -> {
                    Change change = changes.apply(item);
                    overlap.add(change, change.target.id(), change.bytes());
                },
                part -> committer.commit(part, true));
    }

    private <T> CompletableFuture<@Nullable Void> allInTurn(Collection<? extends T> items, Function<T, Change> change) {
        return inTurn(
                () -> items.stream().map(change).toList(),
                changes -> commitAll(changes, (Change same) -> same),
                changes -> null);
    }

    /** The changes are encoded before this returns, after which the caller may change its objects. */
    private <T extends @Nullable Object> CompletableFuture<T> inTurn(
            Supplier<List<Change>> encode, Function<List<Change>, Pending> commit, Function<List<Change>, T> outcome) {
        List<Change> changes;
        try {
            changes = encode.get();
        } catch (RuntimeException refused) {
            return CompletableFuture.failedFuture(refused);
        }
        long bytes = 0;
        for (Change change : changes) {
            bytes += change.bytes();
        }
        return async.run(
                Async.weigh(changes.size(), bytes),
                () -> turns.take(changes, () -> commit.apply(changes)).yielding(() -> outcome.apply(changes)));
    }
}
