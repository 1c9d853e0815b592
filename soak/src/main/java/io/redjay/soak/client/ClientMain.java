package io.redjay.soak.client;

import io.redjay.soak.history.Area;
import io.redjay.soak.history.Call;
import io.redjay.soak.history.Clock;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.History;
import io.redjay.soak.history.Terms;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.cache.CacheManager;
import javax.cache.Caching;

/**
 * A client JVM. It prints a line when its caches are open, starts its calls at the first byte of its input, and stops at
 * the end of it. Arguments: its number, the seed, the clock's origin, the URI and the run's folder.
 */
public final class ClientMain {
    private static final int CHANGING_THREADS = 4;
    private static final long PAUSE_CHECK_MICROS = 20_000;

    /** Longer than any wait for a lock or a load. */
    private static final long LAST_CALL_SECONDS = 40;

    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean stopping;

    private ClientMain() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        int jvm = Integer.parseInt(arguments[0]);
        SplittableRandom seeds = new SplittableRandom(Long.parseLong(arguments[1]) * Terms.JVMS + jvm);
        Clock clock = new Clock(Long.parseLong(arguments[2]));
        Properties settings = new Properties();
        settings.setProperty("redjay.timeout", Terms.TIMEOUT.toMillis() + "ms");
        settings.setProperty("redjay.max-staleness", Terms.MAX_STALENESS.toMillis() + "ms");
        settings.setProperty("redjay.caches." + Area.DEGRADING.cacheName() + ".on-failure", "degrade");
        try (Journal journal = new Journal(jvm, clock, History.eventFile(Path.of(arguments[4]), jvm));
                CacheManager manager =
                        Caching.getCachingProvider().getCacheManager(URI.create(arguments[3]), null, settings)) {
            Values values = new Values(jvm);
            Caches caches = new Caches(manager, journal, new Loader(values, clock));
            new ClientMain().run(new Calls(caches, values, journal), journal, seeds);
        }
    }

    private void run(Calls calls, Journal journal, SplittableRandom seeds) throws IOException, InterruptedException {
        System.out.println("ready");
        if (System.in.read() < 0) {
            return;
        }
        long[] ranAt = {journal.clock.before()};
        repeat(() -> ranAt[0] = notePause(journal, ranAt[0]));
        repeat(new Workload(calls, journal, seeds.nextLong())::watch);
        for (int i = 0; i < CHANGING_THREADS; i++) {
            repeat(new Workload(calls, journal, seeds.nextLong())::change);
        }
        System.in.transferTo(OutputStream.nullOutputStream());
        stopping = true;
        for (Thread thread : threads) {
            TimeUnit.SECONDS.timedJoin(thread, LAST_CALL_SECONDS);
            if (thread.isAlive()) {
                IllegalStateException hung = new IllegalStateException("A call never returned");
                hung.setStackTrace(thread.getStackTrace());
                throw hung;
            }
        }
    }

    /** Sleeps a little, and records it if that took far too long. Returns the time of waking. */
    private static long notePause(Journal journal, long ranAt) {
        LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(PAUSE_CHECK_MICROS));
        long now = journal.clock.before();
        if (now - ranAt > 2 * PAUSE_CHECK_MICROS) {
            journal.done(Call.PAUSE, null, ranAt, now, Event.NOTHING, Event.NOTHING);
        }
        return now;
    }

    private void repeat(Runnable step) {
        Thread thread = new Thread(() -> {
            while (!stopping) {
                step.run();
            }
        });
        threads.add(thread);
        thread.start();
    }
}
