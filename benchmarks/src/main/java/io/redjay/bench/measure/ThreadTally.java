package io.redjay.bench.measure;

import com.sun.management.ThreadMXBean;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Counts something in all threads of a process, so that a client's I/O threads count as much as its callers. The
 * thread that asks only keeps the books, and is left out.
 */
public final class ThreadTally {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private static final Path THIS_THREAD = Path.of("/proc/thread-self");

    /** Whether CPU time comes in nanoseconds, as Linux's scheduler counts it, or in ticks of up to 10 ms. */
    public static final boolean EXACT_CPU = Files.isReadable(THIS_THREAD.resolve("schedstat"));

    private final Supplier<Map<Long, Long>> byThread;
    private final Map<Long, Long> start;

    private ThreadTally(Supplier<Map<Long, Long>> byThread) {
        this.byThread = byThread;
        this.start = byThread.get();
    }

    static ThreadTally ofAllocatedBytes() {
        return new ThreadTally(ThreadTally::allocatedBytes);
    }

    /** Includes the collector's and the compiler's threads. */
    public static ThreadTally ofCpuNanos(ProcessHandle process) {
        return new ThreadTally(() -> EXACT_CPU
                ? scheduledNanos(process.pid())
                : Map.of(
                        process.pid(),
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos()));
    }

    /** The count since this object was made, less that of threads that have ended. */
    public long sum() {
        return byThread.get().entrySet().stream()
                .mapToLong(now -> Math.max(0, now.getValue() - start.getOrDefault(now.getKey(), 0L)))
                .sum();
    }

    private static Map<Long, Long> allocatedBytes() {
        long[] ids = THREADS.getAllThreadIds();
        long[] bytes = THREADS.getThreadAllocatedBytes(ids);
        Map<Long, Long> byThread = new HashMap<>();
        for (int i = 0; i < ids.length; i++) {
            byThread.put(ids[i], bytes[i]);
        }
        byThread.remove(Thread.currentThread().threadId());
        return byThread;
    }

    private static Map<Long, Long> scheduledNanos(long pid) {
        Map<Long, Long> byThread = new HashMap<>();
        byte[] line = new byte[64];
        for (File thread : Objects.requireNonNullElse(new File("/proc/" + pid + "/task").listFiles(), new File[0])) {
            try (InputStream in = new FileInputStream(new File(thread, "schedstat"))) {
                String text = new String(line, 0, in.readNBytes(line, 0, line.length), StandardCharsets.US_ASCII);
                byThread.put(Long.valueOf(thread.getName()), Long.valueOf(text.substring(0, text.indexOf(' '))));
            } catch (IOException ended) {
                // The thread has ended since it was listed.
            }
        }
        try {
            byThread.remove(Long.valueOf(
                    Files.readSymbolicLink(THIS_THREAD).getFileName().toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return byThread;
    }
}
