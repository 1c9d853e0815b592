package io.redjay.cdi;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;

/** Puts an action off until a transaction ends, with CDI's own means, so that JTA need not be on the class path. */
@Dependent
class TransactionEnd {
    /** Outside a transaction CDI notifies the observer at once, while the action is not armed yet. */
    abstract static class Action {
        private final Runnable action;
        private volatile boolean armed;

        Action(Runnable action) {
            this.action = action;
        }

        void schedule(Event<Object> events) {
            events.fire(this);
            armed = true;
        }

        void run() {
            if (armed) {
                action.run();
            }
        }
    }

    static final class Always extends Action {
        Always(Runnable action) {
            super(action);
        }
    }

    static final class OnRollback extends Action {
        OnRollback(Runnable action) {
            super(action);
        }
    }

    void ended(@Observes(during = TransactionPhase.AFTER_COMPLETION) Always action) {
        action.run();
    }

    void rolledBack(@Observes(during = TransactionPhase.AFTER_FAILURE) OnRollback action) {
        action.run();
    }
}
