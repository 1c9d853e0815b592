package io.redjay.internal.support;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Work that has begun, and may have to wait. The same work serves a caller that blocks, through {@link #await}, and one
 * that does not, through {@link Async}. Whoever began it must take it to its end exactly once, and may do other work first.
 */
@FunctionalInterface
public interface Pending {
    Pending DONE = () -> null;

    /** Goes on as far as it can. Returns what it must wait for before the next call, or null at its end. */
    @Nullable
    Wait advance();

    /** Takes the work to its end on this thread. */
    default void await() {
        for (Wait wait = advance(); wait != null; wait = advance()) {
            wait.block();
        }
    }

    /** Begins work now. If that throws, the result does, so that what is chained to it sees the failure. */
    static Pending begin(Supplier<? extends Pending> work) {
        try {
            return work.get();
        } catch (Throwable failure) {
            return () -> {
                throw Failures.rethrow(failure);
            };
        }
    }

    /** Work that holds a thread while it waits: a user's writer, or whatever needs a lock. */
    static Pending blocking(Runnable work) {
        return new Detour().then(work);
    }

    /** Begins {@code round} again after each, for as long as {@code needed}. */
    static Pending repeat(BooleanSupplier needed, Supplier<? extends Pending> round) {
        return new Pending() {
            private Pending current = DONE;

            @Override
            public @Nullable Wait advance() {
                Wait wait = current.advance();
                while (wait == null && needed.getAsBoolean()) {
                    current = round.get();
                    wait = current.advance();
                }
                return wait;
            }
        };
    }

    /** One item after the other. */
    static <T> Pending each(Collection<T> items, Function<T, Pending> work) {
        Iterator<T> rest = items.iterator();
        return rest.hasNext() ? repeat(rest::hasNext, () -> work.apply(rest.next())) : DONE;
    }

    /** Takes each piece of work one wait further in turn. If one throws, the others are left unfinished. */
    static Pending sideBySide(List<Pending> pieces) {
        Queue<Pending> due = new ArrayDeque<>(pieces);
        Queue<Map.Entry<Pending, Wait>> waiting = new ArrayDeque<>();
        return () -> {
            for (Pending piece = due.poll(); piece != null; piece = due.poll()) {
                Wait wait = piece.advance();
                if (wait != null) {
                    waiting.add(Map.entry(piece, wait));
                }
            }
            Map.Entry<Pending, Wait> oldest = waiting.poll();
            if (oldest == null) {
                return null;
            }
            due.add(oldest.getKey());
            return oldest.getValue();
        };
    }

    /** This, followed by {@code next} unless it throws. */
    default Pending then(Runnable next) {
        return () -> {
            Wait wait = advance();
            if (wait == null) {
                next.run();
            }
            return wait;
        };
    }

    /** The same, for work that may wait in turn. After {@link #DONE} it begins at once. */
    @SuppressWarnings("ReferenceEquality") // a sentinel
    default Pending thenBegin(Supplier<? extends Pending> next) {
        return this == DONE ? begin(next) : new Sequel(this, next, null);
    }

    /** This, followed by what {@code remedy} begins if it throws. */
    default Pending recover(Function<Throwable, Pending> remedy) {
        return new Sequel(this, () -> DONE, remedy);
    }

    /** As {@code catch (CacheException e)}. */
    default Pending rescue(Consumer<CacheException> handler) {
        return recover(failure -> {
            if (!(failure instanceof CacheException known)) {
                throw Failures.rethrow(failure);
            }
            handler.accept(known);
            return DONE;
        });
    }

    /** This, ending quietly if its failure is {@code excused}. */
    default Pending excusing(Predicate<CacheException> excused) {
        return rescue(failure -> {
            if (!excused.test(failure)) {
                throw failure;
            }
        });
    }

    /** Cleans up if this throws, and then throws the same. */
    default Pending onFailure(Supplier<Pending> cleanUp) {
        return recover(failure -> cleanUp.get().then(() -> Failures.rethrow(failure)));
    }

    /** As {@code finally}. */
    default Pending always(Runnable cleanUp) {
        return () -> {
            Wait wait = null;
            try {
                wait = advance();
                return wait;
            } finally {
                if (wait == null) {
                    cleanUp.run();
                }
            }
        };
    }

    /** As {@code finally}, for work that may wait in turn. */
    default Pending alwaysBegin(Supplier<Pending> cleanUp) {
        return onFailure(cleanUp).thenBegin(cleanUp);
    }

    /** This, with a result that {@code value} gives once it has ended. */
    default <T extends @Nullable Object> Answer<T> yielding(Supplier<T> value) {
        return new Answer<>(this, value);
    }
}
