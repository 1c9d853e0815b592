package io.redjay.examples;

import javax.cache.Caching;

/** Deletes the demo's keys from the user's Redis when the demo ends, whether by success, failure or Ctrl-C. */
final class Cleanup implements AutoCloseable {
    private final PlainRedis plainRedis;
    private boolean done;

    Cleanup(PlainRedis plainRedis) {
        this.plainRedis = plainRedis;
        Runtime.getRuntime().addShutdownHook(new Thread(this::onExit));
    }

    private synchronized void onExit() {
        if (!done) {
            // The tour is still running, and must not write after the sweep.
            Caching.getCachingProvider().close();
            close();
        }
    }

    @Override
    public synchronized void close() {
        if (!done) {
            done = true;
            Tour.check(plainRedis.deleteAll(), "some of the demo's keys could not be deleted");
        }
    }
}
