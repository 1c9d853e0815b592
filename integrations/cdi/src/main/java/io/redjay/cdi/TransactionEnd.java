package io.redjay.cdi;

import io.redjay.annotations.internal.Touched;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;

/**
 * Cleans up when a transaction ends, with CDI's own means, so that JTA need not be on the class path. Those do not say
 * which calls share a transaction, so each call is cleaned up by itself.
 */
@Dependent
class TransactionEnd {
    /**
     * Outside a transaction CDI notifies both observers at once. In one that is marked for rollback it notifies only that
     * of a failure at once, and none later.
     */
    static final class Pending {
        private final Touched touched;
        private boolean armed;
        private boolean succeeded;
        private boolean failed;

        Pending(Touched touched) {
            this.touched = touched;
        }

        void schedule(Event<Object> events) {
            events.fire(this);
            arm();
        }

        private synchronized void arm() {
            armed = true;
            runIfDue();
        }

        synchronized void ended(boolean success) {
            succeeded |= success;
            failed |= !success;
            runIfDue();
        }

        private void runIfDue() {
            if (armed && succeeded != failed) {
                touched.ended(succeeded);
            }
        }
    }

    void committed(@Observes(during = TransactionPhase.AFTER_SUCCESS) Pending pending) {
        pending.ended(true);
    }

    void rolledBack(@Observes(during = TransactionPhase.AFTER_FAILURE) Pending pending) {
        pending.ended(false);
    }
}
