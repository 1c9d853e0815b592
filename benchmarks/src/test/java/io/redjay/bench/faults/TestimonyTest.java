package io.redjay.bench.faults;

import static io.redjay.bench.faults.Sighting.Answer.ERROR;
import static io.redjay.bench.faults.Sighting.Answer.MISS;
import static io.redjay.bench.faults.Sighting.Answer.OK;
import static io.redjay.bench.faults.Sighting.Answer.OLD_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.bench.faults.Sighting.Answer;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** The value is replaced at 100 ms, Redis is healthy at 10 s, and the watch ends at 25 s. */
class TestimonyTest {
    private static final long MILLI = 1_000_000;
    private static final Testimony.Times TIMES =
            new Testimony.Times(0, 10_000 * MILLI, true, OptionalLong.of(100 * MILLI), 25_000 * MILLI);

    @Test
    void countsResumptionFromTheLastFailure() {
        Testimony testimony = new Testimony(
                "Lib",
                call(0, 1, OK),
                List.of(call(0, 2_000, MISS), call(2_010, 2_011, MISS), call(10_100, 10_101, OK)),
                List.of(
                        call(0, 4_800, ERROR),
                        call(4_810, 10_050, OK),
                        call(10_060, 10_070, ERROR),
                        call(10_080, 10_300, OK)),
                List.of(call(900, 901, OLD_VALUE), call(10_100, 10_101, OK)),
                TIMES);

        assertThat(testimony.hasRecovered()).isTrue();
        assertThat(testimony.line("Fault"))
                .isEqualTo(
                        "| Fault | Lib | 2 s, miss | 1 ms, miss | 4.8 s, error | – | 5.2 s | 2 of 7 | 800 ms | 300 ms |");
    }

    @Test
    void saysSoWhenTheWatchEndedFirst() {
        Testimony testimony = new Testimony(
                "Lib",
                call(0, 1, OK),
                List.of(),
                List.of(call(0, 1, OK)),
                List.of(call(24_100, 24_101, OLD_VALUE)),
                TIMES);

        assertThat(testimony.hasRecovered()).isFalse();
        assertThat(testimony.line("Fault"))
                .startsWith("| Fault | Lib | over 25 s |")
                .endsWith("| over 24 s | over 15 s |");
    }

    private static Sighting call(long startMillis, long endMillis, Answer answer) {
        return new Sighting(startMillis * MILLI, endMillis * MILLI, answer);
    }
}
