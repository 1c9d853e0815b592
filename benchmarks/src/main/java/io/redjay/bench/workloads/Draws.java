package io.redjay.bench.workloads;

import java.util.Random;
import java.util.function.IntSupplier;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/** Random draws made ahead of time, which one thread goes round. */
final class Draws {
    private static final int LENGTH = 1 << 16;

    /** Two bytes a draw, to leave the CPU's cache to the contender. */
    private final char[] draws = new char[LENGTH];

    private Draws(IntSupplier source) {
        for (int i = 0; i < LENGTH; i++) {
            draws[i] = (char) source.getAsInt();
        }
    }

    static Draws uniform(int bound, int seed) {
        Random random = new Random(seed);
        return new Draws(() -> random.nextInt(bound));
    }

    /** With the exponent that YCSB made customary. */
    static Draws zipf(int bound, int seed) {
        ZipfDistribution ranks = new ZipfDistribution(new Well19937c(seed), bound, 0.99);
        return new Draws(() -> ranks.sample() - 1);
    }

    int at(long n) {
        return draws[(int) n & (LENGTH - 1)];
    }
}
