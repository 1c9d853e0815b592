package io.redjay.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import org.jspecify.annotations.Nullable;

/** Any of the ways in which a user supplies missing values. */
@FunctionalInterface
public interface Loader {
    /** The map may lack keys, hold nulls, or be null. A loader of one key is given one. */
    CompletableFuture<? extends @Nullable Map<?, ?>> load(List<Object> keys);

    static Loader ofKey(Function<Object, ? extends @Nullable Object> loader) {
        return keys ->
                CompletableFuture.completedFuture(Collections.singletonMap(keys.get(0), loader.apply(keys.get(0))));
    }

    static Loader ofKeys(Function<Set<Object>, ? extends @Nullable Map<?, ?>> loader) {
        return keys -> CompletableFuture.completedFuture(loader.apply(new LinkedHashSet<>(keys)));
    }

    static Loader ofKeyAsync(Function<Object, ? extends CompletionStage<?>> loader) {
        return keys -> follow(loader.apply(keys.get(0)), value -> Collections.singletonMap(keys.get(0), value));
    }

    static Loader ofKeysAsync(Function<Set<Object>, ? extends CompletionStage<? extends Map<?, ?>>> loader) {
        return keys -> follow(loader.apply(new LinkedHashSet<>(keys)), values -> values);
    }

    /** A cache's own loader, whose failures JCache wants wrapped. */
    static Loader of(CacheLoader<Object, Object> loader, boolean bulk) {
        Loader plain = bulk ? keys -> CompletableFuture.completedFuture(loader.loadAll(keys)) : ofKey(loader::load);
        return keys -> {
            try {
                return plain.load(keys);
            } catch (CacheLoaderException e) {
                throw e;
            } catch (Exception e) {
                throw new CacheLoaderException("The cache loader failed", e);
            }
        };
    }

    private static <T> CompletableFuture<Map<?, ?>> follow(
            @Nullable CompletionStage<T> stage, Function<T, Map<?, ?>> asMap) {
        return requireNonNull(stage, "The loader returned null in place of a future")
                .thenApply(asMap)
                .toCompletableFuture();
    }
}
