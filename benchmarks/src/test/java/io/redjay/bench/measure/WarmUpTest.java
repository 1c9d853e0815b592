package io.redjay.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class WarmUpTest {

    @Test
    void endsSoonWhenAnEarlierRowHasLeftNothingToCompile() {
        assertThat(quietTimeNeeded(0, 10)).hasMillis(500);
    }

    @Test
    void givesASlowContenderTimeToReachTheCompilersThreshold() {
        assertThat(quietTimeNeeded(1_000, 10)).hasSeconds(2);
        assertThat(quietTimeNeeded(1_000, 10_000)).hasMillis(500);
    }

    private static Duration quietTimeNeeded(long compilerMillisAtFirst, long callsPerSlice) {
        WarmUp warmUp = new WarmUp();
        if (compilerMillisAtFirst > 0) {
            warmUp.add(callsPerSlice, WarmUp.SLICE, compilerMillisAtFirst);
        }
        int slices = 0;
        for (; !warmUp.settled() && slices < 100; slices++) {
            warmUp.add(callsPerSlice, WarmUp.SLICE, 0);
        }
        return WarmUp.SLICE.multipliedBy(slices);
    }
}
