package io.redjay.spring;

import static io.redjay.spring.Catalog.never;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.reactive.AbstractReactiveTransactionManager;
import org.springframework.transaction.reactive.GenericReactiveTransaction;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class ReactiveTransactionsTest extends WithRedis {
    @CacheConfig("items")
    static class Evictions {
        @CacheEvict(beforeInvocation = true)
        public Mono<Void> early(String id) {
            return Mono.empty();
        }

        /** As with a Kotlin suspending function, only the returned object shows that the result comes later. */
        @CacheEvict
        public Object undeclared(String id) {
            return Mono.empty();
        }
    }

    /** Spring's own life cycle of a transaction, around no database. */
    private static final class Transactions extends AbstractReactiveTransactionManager {
        @Override
        protected Object doGetTransaction(TransactionSynchronizationManager manager) {
            return new Object();
        }

        @Override
        protected Mono<Void> doBegin(
                TransactionSynchronizationManager manager, Object transaction, TransactionDefinition definition) {
            return Mono.empty();
        }

        @Override
        protected Mono<Void> doCommit(TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
            return Mono.empty();
        }

        @Override
        protected Mono<Void> doRollback(TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
            return Mono.empty();
        }
    }

    private final TransactionalOperator transaction = TransactionalOperator.create(new Transactions());

    @Test
    void whatOthersCacheBeforeTheCommitIsEvictedAgain() {
        application.withBean(Catalog.class).withBean(Evictions.class).run(context -> {
            Catalog catalog = context.getBean(Catalog.class);
            Evictions evictions = context.getBean(Evictions.class);
            for (Publisher<?> eviction :
                    List.of(catalog.evictMono("tea"), catalog.clearMono(), evictions.early("tea"), (Mono<?>)
                            evictions.undeclared("tea"))) {
                Flux.from(eviction)
                        .then(elsewhere(() -> catalog.find("tea", () -> "before the commit")))
                        .doOnNext(read -> assertThat(keys()).hasSize(1))
                        .as(transaction::transactional)
                        .block();

                assertThat(keys()).isEmpty();
            }
        });
    }

    @Test
    void aCommitKeepsWhatTheTransactionStoredAndARollbackTakesItBack() {
        with(application, catalog -> {
            transaction.transactional(store(catalog, "committed")).blockLast();
            transaction
                    .execute(status -> store(catalog, "undone").doOnComplete(status::setRollbackOnly))
                    .blockLast();

            await().untilAsserted(() ->
                    assertThat(keys()).containsOnly("redjay:items:committed fill", "redjay:items:committed put"));
            assertThat(catalog.mono("committed fill", never()).block()).isEqualTo("committed");
        });
    }

    private static Flux<String> store(Catalog catalog, String value) {
        return Flux.concat(
                catalog.mono(value + " fill", () -> Mono.just(value)),
                catalog.putFlux(value + " put", Flux.just(value)));
    }

    private static Mono<String> elsewhere(Supplier<String> call) {
        return Mono.fromFuture(() -> CompletableFuture.supplyAsync(call)).publishOn(Schedulers.boundedElastic());
    }
}
