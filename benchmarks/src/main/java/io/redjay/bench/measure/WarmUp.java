package io.redjay.bench.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Decides from the slices of a warm-up when the JIT has settled. */
final class WarmUp {
    static final Duration SLICE = Duration.ofMillis(125);

    private static final int LONG_QUIET_SLICES = 16;
    private static final int SHORT_QUIET_SLICES = 4;
    private static final double QUIET_COMPILER_SHARE = 0.1;

    /** By this many calls HotSpot has handed a method to its last compiler, so none is still on its way there. */
    private static final long COMPILE_THRESHOLD = 15_000;

    private record Slice(long calls, long compilerMillis) {}

    private final List<Slice> slices = new ArrayList<>();

    /** A slice that ran over, because one call takes that long, counts as several. */
    void add(long calls, Duration time, long compilerMillis) {
        long parts = Math.max(1, time.dividedBy(SLICE));
        for (long part = 0; part < parts; part++) {
            slices.add(new Slice(calls / parts, compilerMillis / parts));
        }
    }

    /** Half a second of quiet will do if it covers many calls, or if an earlier row has left nothing to compile. */
    boolean settled() {
        if (quietFor(LONG_QUIET_SLICES)) {
            return true;
        }
        return quietFor(SHORT_QUIET_SLICES)
                && (quietFor(slices.size())
                        || last(SHORT_QUIET_SLICES).stream()
                                        .mapToLong(Slice::calls)
                                        .sum()
                                >= COMPILE_THRESHOLD);
    }

    private boolean quietFor(int count) {
        return slices.size() >= count
                && last(count).stream().mapToLong(Slice::compilerMillis).sum()
                        <= QUIET_COMPILER_SHARE * count * SLICE.toMillis();
    }

    private List<Slice> last(int count) {
        return slices.subList(slices.size() - count, slices.size());
    }
}
