package io.redjay.internal.engine;

import io.redjay.internal.support.Async;
import io.redjay.internal.support.Failures;
import io.redjay.internal.support.FutureWait;
import io.redjay.internal.support.LoaderDetour;
import io.redjay.internal.support.Pending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Every call of a loader passes through here: its thread, its metrics and the types of its values. */
final class LoaderCalls {
    /**
     * Two bulk loaders may each read a key that the other happens to hold, although no entry depends on itself. So
     * inside one, a caller waits only this long for another's load.
     */
    private static final Duration PATIENCE_OF_A_BULK_LOADER = Duration.ofSeconds(1);

    /** The most keys that any loader up this thread's stack was given. */
    private static final ScopedValue<Integer> KEYS_IN_HAND = ScopedValue.newInstance();

    private final Coding coding;
    private final Counters counters;
    final Duration loadTimeout;

    LoaderCalls(Coding coding, Counters counters, Duration loadTimeout) {
        this.coding = coding;
        this.counters = counters;
        this.loadTimeout = loadTimeout;
    }

    static boolean isInsideLoader() {
        return KEYS_IN_HAND.orElse(0) > 0;
    }

    /** Until when a call that begins now waits for the loads of others. */
    long deadline() {
        boolean brief = KEYS_IN_HAND.orElse(0) > 1 && loadTimeout.compareTo(PATIENCE_OF_A_BULK_LOADER) > 0;
        return System.nanoTime() + (brief ? PATIENCE_OF_A_BULK_LOADER : loadTimeout).toNanos();
    }

    /** Gives {@code results} each entry's value, or null. Throws what the loader did, having given it nothing. */
    Pending load(Loader loader, Collection<Seen> entries, BiConsumer<Seen, @Nullable Object> results) {
        if (entries.isEmpty()) {
            return Pending.DONE;
        }
        return new LoaderDetour(loadTimeout).thenBegin(() -> {
            long startedAt = System.nanoTime();
            CompletableFuture<? extends @Nullable Map<?, ?>> loading =
                    call(loader, entries.stream().map(Seen::key).toList());
            return FutureWait.forUser(loading).then(() -> {
                counters.loaded(!loading.isCompletedExceptionally(), startedAt);
                Map<?, ?> loaded = outcomeOf(loading);
                for (Seen seen : entries) {
                    Object value = loaded.get(seen.key());
                    if (value != null) {
                        coding.checkType(value);
                    }
                    results.accept(seen, value);
                }
            });
        });
    }

    /** For a caller that blocks. */
    @Nullable
    Object load(Loader loader, Seen entry) {
        List<@Nullable Object> loaded = new ArrayList<>(1);
        load(loader, List.of(entry), (seen, value) -> loaded.add(value)).await();
        return loaded.get(0);
    }

    private CompletableFuture<? extends @Nullable Map<?, ?>> call(Loader loader, List<Object> keys) {
        try {
            return ScopedValue.where(KEYS_IN_HAND, Math.max(KEYS_IN_HAND.orElse(0), keys.size()))
                    .call(() -> Async.outside(() -> loader.load(keys)));
        } catch (Throwable failure) {
            return CompletableFuture.failedFuture(new CompletionException(failure));
        }
    }

    private static Map<?, ?> outcomeOf(CompletableFuture<? extends @Nullable Map<?, ?>> loading) {
        try {
            Map<?, ?> loaded = loading.join();
            return loaded == null ? Collections.emptyMap() : loaded;
        } catch (CompletionException wrapper) {
            throw Failures.rethrow(Objects.requireNonNullElse(wrapper.getCause(), wrapper));
        }
    }
}
