package io.redjay.internal.support;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * An exact counter for the near hit, of which the atomic step in a {@link LongAdder} would be a large part. A thread
 * counts with a plain write in a cell that it owns for life. Only one that finds its cell taken pays for that step.
 */
public final class HotCounter {
    private static final int CELLS = 256;

    private static final class Cell {
        /** The middle of the array, so that no other cell shares its cache line. */
        static final int COUNT = 7;

        final AtomicLongArray padded = new AtomicLongArray(2 * COUNT + 1);
        volatile Thread owner = Thread.currentThread();

        void increment() {
            padded.setOpaque(COUNT, padded.getPlain(COUNT) + 1);
        }
    }

    private final AtomicReferenceArray<@Nullable Cell> cells = new AtomicReferenceArray<>(CELLS);
    private final LongAdder shared = new LongAdder();

    @SuppressWarnings("deprecation") // threadId() needs Java 19
    public void increment() {
        Thread thread = Thread.currentThread();
        int index = (int) thread.getId() & (CELLS - 1);
        Cell cell = cells.get(index);
        if (cell != null && cell.owner == thread) {
            cell.increment();
        } else {
            shared.increment();
            if (!Threads.currentIsVirtual()) {
                claim(index, cell);
            }
        }
    }

    private void claim(int index, @Nullable Cell cell) {
        if (cell == null) {
            cells.compareAndSet(index, null, new Cell());
        } else if (cell.owner.getState() == Thread.State.TERMINATED) {
            synchronized (cell) {
                // Also makes the last owner's count visible.
                if (!cell.owner.isAlive()) {
                    cell.owner = Thread.currentThread();
                }
            }
        }
    }

    public long sum() {
        long sum = shared.sum();
        for (int index = 0; index < CELLS; index++) {
            Cell cell = cells.get(index);
            sum += cell == null ? 0 : cell.padded.get(Cell.COUNT);
        }
        return sum;
    }
}
