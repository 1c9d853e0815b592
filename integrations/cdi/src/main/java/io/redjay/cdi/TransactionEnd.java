package io.redjay.cdi;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import javax.cache.CacheException;
import org.slf4j.LoggerFactory;

/** Puts an action off until a transaction ends, with CDI's own means, so that JTA need not be on the class path. */
@Dependent
class TransactionEnd {
    /**
     * Outside a transaction CDI notifies both observers at once. In one that is marked for rollback it notifies only that
     * of a failure at once, and none later.
     */
    static final class Actions {
        private final Runnable committed;
        private final Runnable rolledBack;
        private boolean armed;
        private boolean succeeded;
        private boolean failed;

        Actions(Runnable committed, Runnable rolledBack) {
            this.committed = committed;
            this.rolledBack = rolledBack;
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
            if (!armed || succeeded == failed) {
                return;
            }
            try {
                (succeeded ? committed : rolledBack).run();
            } catch (CacheException e) {
                LoggerFactory.getLogger(TransactionEnd.class)
                        .error("Entries that a transaction touched could not be dropped, and may be wrong for now", e);
            }
        }
    }

    void committed(@Observes(during = TransactionPhase.AFTER_SUCCESS) Actions actions) {
        actions.ended(true);
    }

    void rolledBack(@Observes(during = TransactionPhase.AFTER_FAILURE) Actions actions) {
        actions.ended(false);
    }
}
