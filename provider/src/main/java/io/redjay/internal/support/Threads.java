package io.redjay.internal.support;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes and ends the threads of one manager. All are daemons, so an unclosed manager lets the JVM exit. */
public final class Threads implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Threads.class);

    private static final int LOADER_THREADS = 4;
    private static final int QUEUED_LOADS = 1000;
    private static final int BLOCKING_THREADS = 64;
    private static final int SPARE_ASYNC_THREADS = 256;

    private final ClassLoader contextLoader;
    private final ScheduledThreadPoolExecutor timer;
    private final ExecutorService workers;
    private final ThreadPoolExecutor loaders;
    private final ForkJoinPool async;
    private final ThreadPoolExecutor blocking;
    private final Deadlines deadlines = new Deadlines(task -> create("deadlines", task));

    public Threads(ClassLoader contextLoader) {
        this.contextLoader = contextLoader;
        ThreadPoolExecutor.DiscardPolicy dropAfterClose = new ThreadPoolExecutor.DiscardPolicy();
        timer = new ScheduledThreadPoolExecutor(1, task -> create("timer", task), dropAfterClose);
        timer.setRemoveOnCancelPolicy(true);
        workers = new Workers(task -> create("worker", task), timer);
        loaders = new ThreadPoolExecutor(
                LOADER_THREADS,
                LOADER_THREADS,
                30,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(QUEUED_LOADS),
                task -> create("loader", task),
                (task, pool) -> task.run());
        loaders.allowCoreThreadTimeOut(true);
        int cores = Math.max(2, Runtime.getRuntime().availableProcessors());
        // A callback that joins another future gets a spare thread in its place. When there is none left its join
        // throws, as in the common pool, since the future might otherwise never find a thread to complete it.
        async = new ForkJoinPool(
                cores, this::createAsync, null, true, 0, cores + SPARE_ASYNC_THREADS, 1, null, 30, TimeUnit.SECONDS);
        blocking = new ThreadPoolExecutor(
                BLOCKING_THREADS,
                BLOCKING_THREADS,
                30,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> create("blocking", task));
        blocking.allowCoreThreadTimeOut(true);
    }

    /** An unstarted thread. */
    public Thread create(String role, Runnable task) {
        return adopt(role, new Thread(null, task, role, 0, false));
    }

    private ForkJoinWorkerThread createAsync(ForkJoinPool pool) {
        return adopt("async", new ForkJoinWorkerThread(pool) {});
    }

    private <T extends Thread> T adopt(String role, T thread) {
        thread.setName("redjay-" + role);
        thread.setDaemon(true);
        thread.setContextClassLoader(contextLoader);
        return thread;
    }

    /** Takes an asynchronous call forward. {@link Async} bounds their number. */
    void resume(Runnable call) {
        resumeIn(async, call);
    }

    void resumeToBlock(Runnable call) {
        resumeIn(blocking, call);
    }

    /** Takes back what {@link #resumeToBlock} has queued. */
    void withdraw(Runnable call) {
        blocking.remove(call);
    }

    private static void resumeIn(Executor pool, Runnable call) {
        try {
            pool.execute(call);
        } catch (RejectedExecutionException closed) {
            // A call that outlasts its manager must still complete its future.
            ForkJoinPool.commonPool().execute(call);
        }
    }

    /** Runs a task that may block. The pool has no queue: each owner bounds it by running a few tasks at most. */
    public void execute(Runnable task) {
        workers.execute(logged(task));
    }

    /** Runs a load that a user has asked for. When too many are waiting, the user's own thread runs it. */
    public void load(Runnable task) {
        loaders.execute(logged(task));
    }

    /** Runs a task that never blocks, once. */
    @SuppressWarnings("FutureReturnValueIgnored") // logged() reports failures
    public void after(Duration delay, Runnable task) {
        timer.schedule(logged(task), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Runs a task that never blocks, until the result is cancelled. */
    public Future<?> every(Duration period, Runnable task) {
        return timer.scheduleWithFixedDelay(logged(task), period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Ends a wait soon after its deadline, or when these threads end. */
    public void limit(Wait.Timed wait) {
        deadlines.add(wait);
    }

    @Override
    public void close() {
        deadlines.close();
        timer.shutdownNow();
        workers.shutdown();
        loaders.shutdown();
        async.shutdown();
        blocking.shutdown();
    }

    // An exception would silently end a periodic task.
    private static Runnable logged(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                LOG.error("A Redjay background task failed", e);
            }
        };
    }
}
