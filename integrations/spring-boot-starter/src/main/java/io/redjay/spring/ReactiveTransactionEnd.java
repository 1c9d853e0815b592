package io.redjay.spring;

import io.redjay.annotations.internal.Touched;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.reactive.TransactionSynchronization;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.ContextView;

/** Cleans up what the transaction of a subscriber has {@link Touched}. */
final class ReactiveTransactionEnd implements TransactionSynchronization, Ordered {
    private final Touched touched;

    private ReactiveTransactionEnd(boolean readOnly) {
        this.touched = new Touched(readOnly);
    }

    /** Null unless the subscriber is in a transaction. */
    static @Nullable Touched of(ContextView subscriber) {
        if (!subscriber.hasKey(TransactionContext.class)) {
            return null;
        }
        TransactionContext context = subscriber.get(TransactionContext.class);
        // Calls of one transaction may be subscribed to side by side, and Spring's set is not made for that.
        synchronized (context) {
            return join(new TransactionSynchronizationManager(context));
        }
    }

    private static @Nullable Touched join(TransactionSynchronizationManager transaction) {
        if (!transaction.isSynchronizationActive() || !transaction.isActualTransactionActive()) {
            return null;
        }
        for (TransactionSynchronization each : transaction.getSynchronizations()) {
            if (each instanceof ReactiveTransactionEnd known) {
                return known.touched;
            }
        }
        ReactiveTransactionEnd end = new ReactiveTransactionEnd(transaction.isCurrentTransactionReadOnly());
        transaction.registerSynchronization(end);
        return end.touched;
    }

    /** Before the application's listeners, which may tell others to read. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public Mono<Void> afterCompletion(int status) {
        boolean committed = status == STATUS_COMMITTED;
        if (!touched.needsCleaning(committed)) {
            return Mono.empty();
        }
        // By way of a future, so that a subscriber who cancels now does not stop the cleaning.
        return Mono.fromFuture(
                () -> Mono.<Void>fromRunnable(() -> touched.ended(committed))
                        .subscribeOn(Schedulers.boundedElastic())
                        .toFuture(),
                true);
    }
}
