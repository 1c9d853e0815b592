package io.redjay.internal.engine;

import io.redjay.internal.support.Unwrap;
import java.util.Objects;
import java.util.function.Function;
import javax.cache.processor.MutableEntry;
import org.jspecify.annotations.Nullable;

/** The entry that one run of a processor works on. It only records what the run amounts to. */
final class ProcessedEntry implements MutableEntry<Object, Object> {
    private enum Effect {
        NONE,
        READ,
        LOAD,
        SET,
        REMOVE
    }

    private final Seen seen;
    private final Coding coding;
    private @Nullable Function<Seen, @Nullable Object> loader;
    private @Nullable Object value;
    private Effect effect = Effect.NONE;

    /** @param loader null unless the cache reads through */
    ProcessedEntry(Seen seen, @Nullable Function<Seen, @Nullable Object> loader, Coding coding) {
        this.seen = seen;
        this.loader = loader;
        this.coding = coding;
        this.value = seen.value();
    }

    @Override
    public Object getKey() {
        return seen.key();
    }

    @Override
    public boolean exists() {
        return value != null;
    }

    @Override
    public @Nullable Object getValue() {
        if (effect == Effect.NONE && value != null) {
            effect = Effect.READ;
        } else if (effect == Effect.NONE && loader != null) {
            Object loaded = loader.apply(seen);
            loader = null;
            if (loaded != null) {
                change(loaded, Effect.LOAD);
            }
        }
        return value;
    }

    @Override
    public void setValue(Object newValue) {
        change(Objects.requireNonNull(newValue, "value"), Effect.SET);
    }

    @Override
    public void remove() {
        // JCache: to create an entry and then remove it is to do nothing.
        effect = !seen.isPresent() && value != null ? Effect.NONE : Effect.REMOVE;
        value = null;
        loader = null;
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        return Unwrap.to(type, this);
    }

    boolean wasOnlyRead() {
        return effect == Effect.READ;
    }

    /** What the run would change, if anything. */
    @Nullable
    Change change() {
        if (effect == Effect.NONE || effect == Effect.READ) {
            return null;
        }
        Change change =
                new Change(effect == Effect.LOAD ? Operation.LOAD : Operation.PROCESS, seen.target(), value, coding);
        change.keepNearby = true;
        return change.ifUnchangedSince(seen);
    }

    private void change(Object newValue, Effect newEffect) {
        coding.checkType(newValue);
        value = newValue;
        effect = newEffect;
    }
}
