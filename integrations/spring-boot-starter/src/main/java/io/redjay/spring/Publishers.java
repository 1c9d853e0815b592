package io.redjay.spring;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** Methods that return a reactive type. Only through this class is Reactor needed. */
record Publishers(ReactiveAdapter adapter) implements LateResult {
    static @Nullable LateResult of(Class<?> type) {
        ReactiveAdapter adapter = ReactiveAdapterRegistry.getSharedInstance().getAdapter(type);
        return adapter == null ? null : new Publishers(adapter);
    }

    @Override
    public Object unlessCached(
            Supplier<CompletableFuture<@Nullable ValueWrapper>> lookup, CacheOperationInvoker method) {
        // Kept for later subscribers: a second call would pass by the interceptors that come after this one.
        Mono<Publisher<Object>> called = Mono.fromSupplier(() -> call(method)).cache();
        Mono<Publisher<Object>> source = Mono.fromFuture(() -> lookup.get().thenApply(Optional::ofNullable), true)
                .flatMap(hit -> hit.isPresent() ? Mono.just(replay(hit.get().get())) : called);
        return adapt(adapter.isMultiValue() ? source.flatMapMany(each -> each) : source.flatMap(Mono::from));
    }

    @Override
    public Object watch(Object result, Invocation invocation) {
        Mono<Object> written = Mono.fromFuture(invocation::finish, true).then(Mono.empty());
        Publisher<Object> source = adapter.toPublisher(result);
        Function<ContextView, Publisher<Object>> values = subscriber -> {
            invocation.subscribedIn(ReactiveTransactionEnd.of(subscriber));
            return source;
        };
        return adapt(
                adapter.isMultiValue()
                        ? Flux.concat(Flux.deferContextual(values), written)
                                .doOnError(failure -> invocation.release())
                                .doOnCancel(invocation::release)
                        : Mono.deferContextual(values.andThen(Mono::from))
                                .singleOptional()
                                .flatMap(value -> written.then(Mono.justOrEmpty(value)))
                                .doOnError(failure -> invocation.release())
                                .doOnCancel(invocation::release));
    }

    private Publisher<Object> replay(@Nullable Object cached) {
        return adapter.isMultiValue() && cached instanceof Iterable<?> values
                ? Flux.fromIterable(values)
                : Mono.justOrEmpty(cached);
    }

    private Publisher<Object> call(CacheOperationInvoker method) {
        try {
            return adapter.toPublisher(method.invoke());
        } catch (CacheOperationInvoker.ThrowableWrapper e) {
            return Mono.error(e.getOriginal());
        }
    }

    private Object adapt(Publisher<?> publisher) {
        return Objects.requireNonNull(adapter.fromPublisher(publisher));
    }
}
