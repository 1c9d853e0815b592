package io.redjay.internal.engine;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** JCache's writes, each as an {@link Operation} and the part of its outcome that the caller gets. */
public final class Writes {
    private final Committer committer;
    private final Coding coding;

    Writes(Committer committer, Coding coding) {
        this.committer = committer;
        this.coding = coding;
    }

    public void put(Object key, Object value) {
        commit(change(Operation.PUT, key, value));
    }

    public @Nullable Object getAndPut(Object key, Object value) {
        return commit(change(Operation.GET_AND_CHANGE, key, value)).prior;
    }

    public boolean putIfAbsent(Object key, Object value) {
        return commit(change(Operation.PUT_IF_ABSENT, key, value)).storedValue();
    }

    public boolean replace(Object key, Object value) {
        return commit(change(Operation.REPLACE, key, value)).isApplied();
    }

    public boolean replace(Object key, Object expected, Object value) {
        return commit(change(Operation.CHANGE_IF_EQUAL, key, value).ifEqualTo(expected))
                .isApplied();
    }

    public @Nullable Object getAndReplace(Object key, Object value) {
        return commit(change(Operation.GET_AND_REPLACE, key, value)).prior;
    }

    public boolean remove(Object key) {
        return commit(change(Operation.REMOVE, key, null)).existed;
    }

    public boolean remove(Object key, Object expected) {
        return commit(change(Operation.CHANGE_IF_EQUAL, key, null).ifEqualTo(expected))
                .isApplied();
    }

    public @Nullable Object getAndRemove(Object key) {
        return commit(change(Operation.GET_AND_CHANGE, key, null)).prior;
    }

    public void putAll(Map<?, ?> entries) {
        commitAll(
                entries.entrySet(), (Map.Entry<?, ?> entry) -> change(Operation.PUT, entry.getKey(), entry.getValue()));
    }

    public void removeAll(Set<?> keys) {
        commitAll(keys, key -> change(Operation.REMOVE_IN_BULK, key, null));
    }

    void removeAll(List<Target> targets) {
        commitAll(targets, (Target target) -> new Change(Operation.REMOVE_IN_BULK, target, null, coding));
    }

    private <T> void commitAll(Iterable<? extends T> items, Function<T, Change> changes) {
        if (committer.writesThrough()) {
            // The writer runs before anything is sent, so there is nothing to overlap, and it likes large batches.
            Chunks.each(
                    items,
                    changes,
                    Change::bytes,
                    chunk -> committer.commit(chunk, true).await());
        } else {
            Overlap.<Change>run(part -> committer.commit(part, true), overlap -> {
                for (T item : items) {
                    Change change = changes.apply(item);
                    overlap.add(change, change.target.id(), change.bytes());
                }
            });
        }
    }

    void remove(Target target) {
        commit(new Change(Operation.REMOVE, target, null, coding));
    }

    private Change change(Operation operation, Object key, @Nullable Object value) {
        return new Change(operation, coding.target(key), value, coding);
    }

    private Change commit(Change change) {
        committer.commit(List.of(change), false).await();
        return change;
    }
}
