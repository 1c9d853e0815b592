package io.redjay.spring;

import io.redjay.annotations.internal.Touched;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Cleans up what the transaction of a thread has {@link Touched}. */
final class TransactionEnd implements TransactionSynchronization {
    private final Touched touched = new Touched(TransactionSynchronizationManager.isCurrentTransactionReadOnly());
    private boolean completing;

    /** Null unless this thread is in a transaction. */
    static @Nullable Touched current() {
        if (!TransactionSynchronizationManager.isSynchronizationActive()
                || !TransactionSynchronizationManager.isActualTransactionActive()) {
            return null;
        }
        if (TransactionSynchronizationManager.getResource(TransactionEnd.class) instanceof TransactionEnd known) {
            return known.touched;
        }
        TransactionEnd end = new TransactionEnd();
        TransactionSynchronizationManager.registerSynchronization(end);
        end.resume();
        return end.touched;
    }

    /** Before the application's listeners, which may tell others to read. */
    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public void resume() {
        if (!completing) {
            TransactionSynchronizationManager.bindResource(TransactionEnd.class, this);
        }
    }

    @Override
    public void suspend() {
        if (equals(TransactionSynchronizationManager.getResource(TransactionEnd.class))) {
            TransactionSynchronizationManager.unbindResource(TransactionEnd.class);
        }
    }

    @Override
    public void savepointRollback(Object savepoint) {
        touched.dropStored();
    }

    /** Under JTA, the completion may be reported later and on another thread. */
    @Override
    public void beforeCompletion() {
        completing = true;
        suspend();
    }

    @Override
    public void afterCompletion(int status) {
        suspend();
        touched.ended(status == STATUS_COMMITTED);
    }
}
