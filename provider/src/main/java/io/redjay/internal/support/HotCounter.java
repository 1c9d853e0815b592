package io.redjay.internal.support;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * An exact counter for the near hit, of which the atomic step in a {@link LongAdder} would be a large part. A thread
 * counts with a plain write in a cell that it owns for life. Only one that finds its cell taken pays for that step.
 */
public final class HotCounter {
    private static final int CELLS = 256;

    private static final VarHandle COUNT = countHandle();

    /** The JVM lays longs out in this order, so no other cell shares the count's cache line. */
    @SuppressWarnings({"unused", "MultiVariableDeclaration"})
    private static final class Cell {
        long before1, before2, before3, before4, before5, before6, before7;
        long count;
        long after1, after2, after3, after4, after5, after6, after7;
        Thread owner = Thread.currentThread();
    }

    // Read without the lock: a thread can find itself the owner only after its own write.
    private final @Nullable Cell[] cells = new Cell[CELLS];
    private final LongAdder shared = new LongAdder();

    public void increment() {
        Thread thread = Thread.currentThread();
        int index = (int) thread.threadId() & (CELLS - 1);
        Cell cell = cells[index];
        if (cell != null && cell.owner == thread) {
            COUNT.setOpaque(cell, cell.count + 1);
        } else {
            incrementShared(index, cell);
        }
    }

    private void incrementShared(int index, @Nullable Cell cell) {
        shared.increment();
        // A cell that another thread is still making may show no owner.
        Thread owner = cell == null ? null : cell.owner;
        if ((owner == null || owner.getState() == Thread.State.TERMINATED)
                && !Thread.currentThread().isVirtual()) {
            claim(index);
        }
    }

    private synchronized void claim(int index) {
        Cell cell = cells[index];
        if (cell == null) {
            cells[index] = new Cell();
        } else if (!cell.owner.isAlive()) {
            // That also makes the last owner's count visible.
            cell.owner = Thread.currentThread();
        }
    }

    public synchronized long sum() {
        long sum = shared.sum();
        for (Cell cell : cells) {
            sum += cell == null ? 0 : (long) COUNT.getOpaque(cell);
        }
        return sum;
    }

    private static VarHandle countHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Cell.class, "count", long.class);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Cell.count", impossible);
        }
    }
}
