package io.redjay.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.bench.measure.Sample;
import io.redjay.bench.report.Tables;
import io.redjay.bench.report.Unit;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Row.Goal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutcomeTest {

    @Test
    void pairsRoundsForRatiosAndCountsEveryEntryOfABatch() {
        Outcome outcome =
                outcome(Goal.THROUGHPUT, result(Role.SUBJECT, 0, 100, 400, 900), result(Role.PEER, 2, 50, 400, 300));

        assertThat(Tables.contenders(outcome.figures()).lines())
                .containsExactly(
                        "| `row` | SUBJECT | 400k ±100% | 100 ns / 100 ns | 0 ns | 8 B | 0 ns |  | met |",
                        "|  | PEER | 300k ±58% | 50 ns / 50 ns | 0 ns | 8 B | 0 ns | 2x (1-3) | 2x: met |");
    }

    @Test
    void needsEveryPeerOrOneLimit() {
        Result redjay = result(Role.SUBJECT, 0, 90);
        Result slow = result(Role.PEER, 2, 10);
        Result fast = result(Role.PEER, 2, 60);

        assertThat(outcome(Goal.THROUGHPUT, redjay, slow, fast).meetsTarget()).hasValue(false);
        assertThat(outcome(Goal.THROUGHPUT, redjay, fast, result(Role.LIMIT, 0.85, 100))
                        .meetsTarget())
                .hasValue(true);
        assertThat(outcome(Goal.THROUGHPUT, redjay, fast, result(Role.LIMIT, 0.85, 110))
                        .meetsTarget())
                .hasValue(false);
        assertThat(outcome(Goal.THROUGHPUT_WITHOUT_ALLOCATION, redjay, slow).meetsTarget())
                .hasValue(false);
    }

    @Test
    void givesNoVerdictWhenAPeerFailed() {
        Result broken = result(Role.PEER, 2);
        broken.failed = true;
        Outcome outcome = outcome(Goal.THROUGHPUT, result(Role.SUBJECT, 0, 90), result(Role.PEER, 2, 10), broken);

        assertThat(outcome.meetsTarget()).isEmpty();
        assertThat(Tables.contenders(outcome.figures())).endsWith("**failed** |");
    }

    @Test
    void ratesALowerTailLatencyAsBetter() {
        Result peer = result(Role.PEER, 1, 200);

        assertThat(outcome(Goal.P99, result(Role.SUBJECT, 0, 50), peer).ratioTo(peer))
                .hasValue(new Spread(4, 4, 4));
    }

    @Test
    void roundsIntoTheNextUnit() {
        assertThat(Unit.COUNT.of(999_700)).isEqualTo("1M");
        assertThat(Unit.COUNT.of(12_345)).isEqualTo("12.3k");
    }

    private static Outcome outcome(Goal goal, Result... results) {
        List<Entrant> entrants =
                Stream.of(results).map(result -> result.entrant).toList();
        return new Outcome(new Row("row", "family", 1, 1_000, goal, entrants), List.of(results));
    }

    /** Rounds of one second. Every latency is the first round's count, in nanoseconds. */
    private static Result result(Role role, double target, long... operationsPerRound) {
        Result result = new Result(new Entrant(role.name(), role, target, stage -> thread -> n -> n));
        result.settled = true;
        for (long operations : operationsPerRound) {
            Sample sample = new Sample(
                    operations,
                    1_000_000_000,
                    8 * operations,
                    0,
                    0,
                    Sample.empty().latencies());
            sample.latencies().recordValue(operationsPerRound[0]);
            result.rounds.add(Sample.decode(sample.encode()));
        }
        return result;
    }
}
