package io.redjay.bench.workloads;

import java.util.function.IntFunction;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/** One thread's random indexes. */
public interface Draws {
    /** The exponent that YCSB made customary. */
    double ZIPF_EXPONENT = 0.99;

    int at(long n);

    /** Computed, because tables for a thousand threads would take the CPU's cache from the contender. */
    static Draws uniform(int bound, int seed) {
        long offset = (long) seed << 40;
        return n -> {
            long mixed = (n + offset) * 0x9E3779B97F4A7C15L;
            mixed = (mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L;
            return (int) (((mixed >>> 32) * bound) >>> 32);
        };
    }

    /** For each thread. A Zipf draw costs as much as a hit, so they are made ahead, and all go round one table. */
    static IntFunction<Draws> zipf(int bound) {
        int length = Integer.highestOneBit(Math.max(1 << 20, 2 * bound));
        int[] ranks = new ZipfDistribution(new Well19937c(1), bound, ZIPF_EXPONENT).sample(length);
        Draws starts = uniform(length, 0);
        return thread -> {
            int start = starts.at(thread);
            return n -> ranks[(int) (start + n) & (length - 1)] - 1;
        };
    }
}
