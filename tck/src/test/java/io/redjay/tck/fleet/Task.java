package io.redjay.tck.fleet;

import java.io.Serializable;

/** Code that runs in a child JVM. What it captures and what it returns must be serializable. */
interface Task<T> extends Serializable {
    T run(Member member) throws Exception;

    /** A task with no result. */
    interface Action extends Task<Void> {
        void perform(Member member) throws Exception;

        @Override
        default Void run(Member member) throws Exception {
            perform(member);
            return null;
        }
    }
}
