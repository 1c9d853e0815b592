package io.redjay.bench.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void aBillionKeysOverflowTheTrackingTables() {
        assertThat(size("--clients 1000 --shards 100 --keys 1000000000 --round-trip 1ms"))
                .isZero();

        assertThat(out.toString())
                .containsPattern("heartbeats +4k/s")
                .containsPattern("tracking table +1M keys")
                .contains("Warning: the tracking table overflows");
    }

    @ParameterizedTest
    @CsvSource({"1MiB, true", "100KiB, false"})
    void aForecastForVeryFewCopiesSaysThatItIsRough(String valueSize, boolean rough) {
        assertThat(size("--near-cache-memory 64MiB --value-size " + valueSize)).isZero();

        assertThat(out.toString().contains("ten points off")).isEqualTo(rough);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--keys 1 --clients 1 --shards 1 --ratio 1:0 --round-trip 0ms",
                "--keys 1000000000000 --skew 3 --rate 0.001 --ttl 1ms",
                "--keys 1000000000000 --skew 0 --rate 0.001 --ratio 1:0 --ttl 36500d",
                "--clients 1000000 --rate 1e9 --ratio 1:999999999999 --tracking-table-max-keys 1",
                "--value-size 512MiB --near-cache-memory 3GiB --ttl 1h --skew 3"
            })
    void theEdgesOfTheInputHaveAnAnswer(String options) {
        assertThat(size(options)).as(err::toString).isZero();

        assertThat(out.toString()).containsPattern("near hit rate +\\d+\\.\\d%").doesNotContainPattern(" -\\d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --clients 0                | --clients must be between 1 and
            --rate NaN                 | --rate must be between
            --skew -1                  | --skew must be between 0 and 3
            --ratio 0:5                | must include reads
            --ratio 0:0                | must include reads
            --ratio 95                 | is not reads:writes
            --ttl 10                   | a duration with its unit
            --value-size big           | is not a size
            --near-cache-memory 10%    | heap is not known
            --near-cache-memory 2KiB   | would keep nothing
            --round-trip 1s            | more than twice --round-trip
            check --runs 0             | --runs must be 1 or more
            """)
    void nonsenseIsRefused(String options, String reason) {
        assertThat(size(options)).isEqualTo(2);

        assertThat(err.toString()).contains(reason).hasLineCount(1);
        assertThat(out.toString()).isEmpty();
    }

    private int size(String options) {
        return Size.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(options.split(" "));
    }
}
