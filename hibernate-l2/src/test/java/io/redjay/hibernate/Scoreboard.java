package io.redjay.hibernate;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbers that the JVMs of the stress test share through a mapped file, and so without Redis. */
final class Scoreboard {
    enum Count {
        STARTED,
        READS,
        READS_WITHOUT_SQL,
        UPDATES,
        BULK_UPDATES,
        ROLLBACKS,
        FAILED_COMMITS,
        WRONG_READS,
        STOP
    }

    static final int ACCOUNTS = 40;
    private static final int COUNTS = Count.values().length;
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer memory;

    Scoreboard(Path file) throws IOException {
        try (FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, (long) Long.BYTES * (COUNTS + 2 * ACCOUNTS));
        }
    }

    @SuppressWarnings("EnumOrdinal")
    void add(Count count) {
        var _ = (long) LONGS.getAndAdd(memory, count.ordinal() * Long.BYTES, 1L);
    }

    @SuppressWarnings("EnumOrdinal")
    long get(Count count) {
        return at(count.ordinal());
    }

    /** For each account its revision, and then for each its mark, of the last commit that has finished. */
    long[] finished() {
        return IntStream.range(COUNTS, COUNTS + 2 * ACCOUNTS)
                .mapToLong(this::at)
                .toArray();
    }

    void finish(int index, long value) {
        long known = at(COUNTS + index);
        while (known < value && !LONGS.compareAndSet(memory, (COUNTS + index) * Long.BYTES, known, value)) {
            known = at(COUNTS + index);
        }
    }

    private long at(int index) {
        return (long) LONGS.getVolatile(memory, index * Long.BYTES);
    }

    @Override
    public String toString() {
        return Stream.of(Count.values()).map(count -> count + "=" + get(count)).collect(Collectors.joining(", "));
    }
}
