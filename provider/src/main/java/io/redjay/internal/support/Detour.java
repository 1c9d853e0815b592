package io.redjay.internal.support;

/** Moves an asynchronous call to a thread that may block. A synchronous one is on such a thread already. */
final class Detour extends Wait {
    @Override
    protected void block() {}

    @Override
    protected void subscribe(Caller caller) {
        caller.resumeToBlock(() -> true);
    }
}
