package io.redjay.internal.support;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that has a result. */
public final class Answer<T extends @Nullable Object> implements Pending {
    private final Pending work;
    private final Supplier<T> value;

    Answer(Pending work, Supplier<T> value) {
        this.work = work;
        this.value = value;
    }

    @Override
    public @Nullable Wait advance() {
        return work.advance();
    }

    /** Only once the work has ended. */
    public T value() {
        return value.get();
    }

    /** Takes the work to its end on this thread. */
    public T get() {
        await();
        return value();
    }
}
