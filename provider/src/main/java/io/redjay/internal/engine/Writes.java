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
    private final BulkCommitter bulk;
    private final Coding coding;
    private final Expiry expiry;
    private final Async async;
    private final Turns turns = new Turns();

    Writes(Committer committer, BulkCommitter bulk, Coding coding, Expiry expiry, Async async) {
        this.committer = committer;
        this.bulk = bulk;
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
        commitAll(entries.entrySet(), (Map.Entry<?, ?> entry) -> Edit.put(entry.getKey(), entry.getValue(), coding))
                .await();
    }

    public CompletableFuture<@Nullable Void> putAllAsync(Map<?, ?> entries) {
        return allInTurn(
                entries.entrySet(),
                (Map.Entry<?, ?> entry) -> Edit.put(coding.snapshot(entry.getKey()), entry.getValue(), coding));
    }

    public void removeAll(Set<?> keys) {
        commitAll(keys, key -> Edit.removal(coding.target(key))).await();
    }

    public CompletableFuture<@Nullable Void> removeAllAsync(Set<?> keys) {
        return allInTurn(keys, key -> Edit.removal(coding.target(coding.snapshot(key))));
    }

    void removeAll(List<Target> targets) {
        commitAll(targets, Edit::removal).await();
    }

    void remove(Target target) {
        committer
                .commit(List.of(new Change(Operation.REMOVE, target, null, coding)), false)
                .await();
    }

    private <T> Pending commitAll(Iterable<? extends T> items, Function<T, Edit> encode) {
        if (committer.writesThrough()) {
            // The writer runs before anything is sent, so there is nothing to overlap, and it likes large batches.
            return Pending.blocking(() -> Chunks.each(
                    items, encode, Edit::bytes, chunk -> bulk.commit(chunk).await()));
        }
        return new Overlap<T, Edit>(
                items,
                (item, overlap) -> {
                    Edit edit = encode.apply(item);
                    overlap.add(edit, edit.id(), edit.bytes());
                },
                bulk::commit);
    }

    private <T> CompletableFuture<@Nullable Void> allInTurn(Collection<? extends T> items, Function<T, Edit> encode) {
        return inTurn(
                () -> items.stream().map(encode).toList(), edits -> commitAll(edits, (Edit same) -> same), _ -> null);
    }

    /** The writes are encoded before this returns, after which the caller may change its objects. */
    private <W extends Encoded, T extends @Nullable Object> CompletableFuture<T> inTurn(
            Supplier<List<W>> encode, Function<List<W>, Pending> commit, Function<List<W>, T> outcome) {
        List<W> writes;
        try {
            writes = encode.get();
        } catch (RuntimeException refused) {
            return CompletableFuture.failedFuture(refused);
        }
        long bytes = 0;
        for (W write : writes) {
            bytes += write.bytes();
        }
        return async.run(
                Async.weigh(writes.size(), bytes),
                () -> turns.take(writes, () -> commit.apply(writes)).yielding(() -> outcome.apply(writes)));
    }
}
