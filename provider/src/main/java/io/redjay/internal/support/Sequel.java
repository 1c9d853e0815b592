package io.redjay.internal.support;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Two pieces of work in a row, of which the second depends on how the first ended. */
final class Sequel implements Pending {
    private final Pending first;
    private final Supplier<? extends Pending> afterSuccess;
    private final @Nullable Function<Throwable, Pending> afterFailure;
    private @Nullable Pending second;

    Sequel(
            Pending first,
            Supplier<? extends Pending> afterSuccess,
            @Nullable Function<Throwable, Pending> afterFailure) {
        this.first = first;
        this.afterSuccess = afterSuccess;
        this.afterFailure = afterFailure;
    }

    @Override
    public @Nullable Wait advance() {
        if (second == null) {
            try {
                Wait wait = first.advance();
                if (wait != null) {
                    return wait;
                }
            } catch (Throwable failure) {
                if (afterFailure == null) {
                    throw failure;
                }
                second = afterFailure.apply(failure);
            }
        }
        if (second == null) {
            second = afterSuccess.get();
        }
        return second.advance();
    }
}
