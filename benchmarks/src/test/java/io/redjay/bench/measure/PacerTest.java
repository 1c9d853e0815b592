package io.redjay.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

class PacerTest {
    private static final long INTERVAL = 100;

    private final List<Long> latencies = new ArrayList<>();
    private final List<Long> starts = new ArrayList<>();
    private long time = -1;

    @Test
    void startsEachCallWhenItIsDue() {
        assertThat(run(4, 0, call -> 30)).isEqualTo(4);

        assertThat(starts).containsExactly(0L, 100L, 200L, 300L);
        assertThat(latencies).containsOnly(30L);
    }

    @Test
    void chargesASlowCallToThoseThatQueueBehindIt() {
        run(6, 0, call -> call == 1 ? 300 : 10);

        assertThat(latencies).containsExactly(10L, 300L, 210L, 120L, 30L, 10L);
    }

    @Test
    void leavesOutItsOwnOvershootEvenWhenThatDelaysSeveralCalls() {
        assertThat(run(10, 350, call -> 30)).isEqualTo(10);

        assertThat(starts).startsWith(350L, 380L, 410L);
        assertThat(latencies).containsOnly(30L);
    }

    @Test
    void countsAStallThatBeganInItsSleep() {
        long stall = 2 * Pacer.LONGEST_OVERSHOOT_NANOS;

        run(100_000, stall, call -> 30);

        assertThat(latencies).startsWith(stall + 30, stall + 60 - INTERVAL);
    }

    @Test
    void reportsTheCallsThatItCouldNotMakeWithTheirWaitSoFar() {
        assertThat(run(5, 0, call -> 250)).isEqualTo(2);

        assertThat(latencies).containsExactly(250L, 400L, 300L, 200L, 100L);
    }

    private long run(int calls, long overshoot, IntToLongFunction duration) {
        Pacer.Clock clock = new Pacer.Clock() {
            @Override
            public long now() {
                return time;
            }

            @Override
            public void sleepUntil(long wanted) {
                time = wanted + overshoot;
            }
        };
        Runnable call = () -> {
            starts.add(time);
            time += duration.applyAsLong(starts.size() - 1);
        };
        return new Pacer(clock, 0, INTERVAL, calls * INTERVAL).run(call, latencies::add);
    }
}
