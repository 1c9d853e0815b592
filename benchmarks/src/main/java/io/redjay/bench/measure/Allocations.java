package io.redjay.bench.measure;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;

/** Counts heap allocation in all threads, so that a client's I/O threads count as much as its callers. */
final class Allocations {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final Map<Long, Long> start = byThread();

    /** Bytes since this object was made, less those of threads that have ended. */
    long bytes() {
        return byThread().entrySet().stream()
                .mapToLong(now -> Math.max(0, now.getValue() - start.getOrDefault(now.getKey(), 0L)))
                .sum();
    }

    private static Map<Long, Long> byThread() {
        long[] ids = THREADS.getAllThreadIds();
        long[] bytes = THREADS.getThreadAllocatedBytes(ids);
        Map<Long, Long> byThread = new HashMap<>();
        for (int i = 0; i < ids.length; i++) {
            // The calling thread only keeps the books.
            if (!isCurrent(ids[i])) {
                byThread.put(ids[i], bytes[i]);
            }
        }
        return byThread;
    }

    @SuppressWarnings("deprecation") // Its successor, threadId, needs Java 19.
    private static boolean isCurrent(long id) {
        return id == Thread.currentThread().getId();
    }
}
