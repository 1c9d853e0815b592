package io.redjay.spring;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.interceptor.CacheOperationInvoker;

/** Methods that return a {@link CompletableFuture}. */
final class Futures implements LateResult {
    /** What is thrown instead of returned fails the future too, and without the wrapper that Spring puts around it. */
    static <T> CompletableFuture<T> call(Supplier<? extends @Nullable CompletableFuture<? extends T>> start) {
        try {
            CompletableFuture<? extends T> started = start.get();
            return started == null ? CompletableFuture.completedFuture(null) : started.thenApply(value -> value);
        } catch (CacheOperationInvoker.ThrowableWrapper e) {
            return CompletableFuture.failedFuture(e.getOriginal());
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Gives null after a failure that the handler does not throw again. */
    static CompletableFuture<@Nullable Object> recovering(
            Supplier<CompletableFuture<?>> start, Consumer<RuntimeException> handler) {
        return Futures.<Object>call(start).exceptionally(failure -> {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            if (!(cause instanceof RuntimeException unchecked)) {
                throw new CompletionException(cause);
            }
            handler.accept(unchecked);
            return null;
        });
    }

    @Override
    public CompletableFuture<?> unlessCached(
            Supplier<CompletableFuture<@Nullable ValueWrapper>> lookup, CacheOperationInvoker method) {
        return lookup.get()
                .thenCompose(hit -> hit == null
                        ? Futures.<Object>call(() -> (CompletableFuture<?>) method.invoke())
                        : CompletableFuture.completedFuture(hit.get()));
    }

    @Override
    public CompletableFuture<?> watch(Object result, Invocation invocation) {
        CompletableFuture<?> method = (CompletableFuture<?>) result;
        CompletableFuture<?> watched = method.handle((value, failure) -> invocation)
                .thenCompose(Invocation::finish)
                .thenCompose(written -> method);
        // For a caller who cancels, or who completes it at a time-out.
        var _ = watched.whenComplete((value, failure) -> invocation.release());
        return watched;
    }
}
