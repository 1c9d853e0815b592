package io.redjay.spring;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.scheduling.annotation.Async;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One method for each use of Spring's annotations. A test passes in what the method's body does. */
@CacheConfig("items")
class Catalog {
    static <T> Supplier<T> never() {
        return () -> {
            throw new AssertionError("the method ran");
        };
    }

    @Cacheable(key = "#p0", unless = "#result == 'vetoed'")
    public String find(String id, Supplier<String> body) {
        return body.get();
    }

    @Cacheable(key = "#p0", sync = true)
    public String findOnce(String id, Supplier<String> body) {
        return body.get();
    }

    @Cacheable(key = "#p0")
    public Optional<String> findOptional(String id, Supplier<Optional<String>> body) {
        return body.get();
    }

    @Cacheable(
            key = "#p0",
            cacheNames = {"items", "spares"})
    public String findInBoth(String id, Supplier<String> body) {
        return body.get();
    }

    @Caching(cacheable = @Cacheable(key = "#p0"), put = @CachePut(key = "#p0", cacheNames = "spares"))
    public String findAndPut(String id, Supplier<String> body) {
        return body.get();
    }

    /** As with a Kotlin suspending function, only the returned object shows that the result comes later. */
    @Cacheable(key = "#p0")
    public Object findAny(String id, Supplier<Object> body) {
        return body.get();
    }

    @Cacheable(key = "#p0", unless = "#root.caches[0].get('paused') != null")
    public String findUnlessPaused(String id) {
        return id;
    }

    @CachePut(key = "#p0")
    public String put(String id, String value) {
        return value;
    }

    @CacheEvict
    public void evict(String id) {}

    @CacheEvict(allEntries = true)
    public void clear() {}

    @Cacheable(key = "#p0", unless = "#result == 'vetoed'")
    public CompletableFuture<String> future(String id, Supplier<CompletableFuture<String>> body) {
        return body.get();
    }

    @Cacheable(key = "#p0", sync = true)
    public CompletableFuture<String> futureOnce(String id, Supplier<CompletableFuture<String>> body) {
        return body.get();
    }

    @Async
    @Cacheable(key = "#p0")
    public CompletableFuture<String> threadName(String id) {
        return CompletableFuture.completedFuture(Thread.currentThread().getName());
    }

    @Async
    @Cacheable(key = "#p0", sync = true)
    public CompletableFuture<String> threadNameOnce(String id) {
        return threadName(id);
    }

    @Cacheable(key = "#p0", unless = "#result == 'vetoed'")
    public Mono<String> mono(String id, Supplier<Mono<String>> body) {
        return body.get();
    }

    @Cacheable(key = "#p0", sync = true)
    public Mono<String> monoOnce(String id, Supplier<Mono<String>> body) {
        return body.get();
    }

    @Cacheable(
            key = "#p0",
            cacheNames = {"items", "spares"})
    public Mono<String> monoInBoth(String id, Supplier<Mono<String>> body) {
        return body.get();
    }

    @Caching(cacheable = @Cacheable(key = "#p0"), put = @CachePut(key = "#p0", cacheNames = "spares"))
    public Mono<String> monoAndPut(String id, Supplier<Mono<String>> body) {
        return body.get();
    }

    @Cacheable(key = "#p0")
    public Flux<String> flux(String id, Supplier<Flux<String>> body) {
        return body.get();
    }

    @Cacheable(key = "#p0", sync = true)
    public Flux<String> fluxOnce(String id, Supplier<Flux<String>> body) {
        return body.get();
    }

    @CachePut(key = "#p0")
    public CompletableFuture<String> putFuture(String id, CompletableFuture<String> value) {
        return value;
    }

    @CachePut(key = "#p0")
    public Flux<String> putFlux(String id, Flux<String> values) {
        return values;
    }

    @CacheEvict
    public Mono<Void> evictMono(String id) {
        return Mono.empty();
    }

    @CacheEvict(allEntries = true)
    public Mono<Void> clearMono() {
        return Mono.empty();
    }

    @Cacheable(key = "#p0", condition = "!#p1")
    @CachePut(key = "#p0", condition = "#p1")
    public Mono<String> monoOrRefresh(String id, boolean refresh, String value) {
        return Mono.just(value);
    }

    @Cacheable(key = "#p0", condition = "!#p1")
    @CachePut(key = "#p0", condition = "#p1")
    public CompletableFuture<String> futureOrRefresh(String id, boolean refresh, String value) {
        return CompletableFuture.completedFuture(value);
    }
}
