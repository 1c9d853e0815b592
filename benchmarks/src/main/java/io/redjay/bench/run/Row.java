package io.redjay.bench.run;

import java.util.List;

/**
 * One workload at one number of threads, and those who run it.
 *
 * @param family consecutive rows of one family keep their JVMs, which saves most of the warm-up
 * @param entries how many cache entries one operation handles
 */
public record Row(
        String name, String family, int threads, int entries, Goal goal, List<Entrant> entrants, Setting setting) {

    public Row(String name, String family, int threads, int entries, Goal goal, List<Entrant> entrants) {
        this(name, family, threads, entries, goal, entrants, Setting.USUAL);
    }

    /** What the row's ratios compare. */
    public enum Goal {
        THROUGHPUT,
        /** As {@link #THROUGHPUT}, and Redjay must allocate less than a byte per operation. */
        THROUGHPUT_WITHOUT_ALLOCATION,
        /**
         * As {@link #THROUGHPUT}, and Redjay's allocation and retained heap must keep to each peer's target too. The
         * peer is Redjay at a tenth of the size.
         */
        THROUGHPUT_AND_MEMORY,
        P99
    }
}
