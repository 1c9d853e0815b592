package io.redjay.bench;

import io.redjay.bench.run.Worker;

/** The main class of a contender's JVM. */
final class WorkerMain {
    private WorkerMain() {}

    /** Always exits, because clients leave threads running, above all after a failure. */
    public static void main(String[] args) throws Exception {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace(System.err);
            System.exit(1);
        });
        new Worker().serve(arguments -> Studies.from(arguments).rows());
        System.exit(0);
    }
}
