package io.redjay.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.bench.measure.Sample;
import io.redjay.bench.run.Entrant.Role;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultTest {

    @Test
    void pacesAtHalfTheSlowerOfRedjayAndItsBestPeer() {
        Result slow = rate(Role.PEER, 10);
        Result best = rate(Role.PEER, 600);

        assertThat(Referee.arrivalRate(List.of(rate(Role.SUBJECT, 1_000), slow, best, rate(Role.LIMIT, 2))))
                .hasValue(300);
        assertThat(Referee.arrivalRate(List.of(rate(Role.SUBJECT, 400), slow, best)))
                .hasValue(200);
    }

    @Test
    void allowsAllocationAndRetainedHeapToGrowOnlyAsTheTargetDoes() {
        Result usual = memory(100, 200);

        assertThat(memory(200, 400).isAsLeanAs(usual)).isTrue();
        assertThat(memory(201, 400).isAsLeanAs(usual)).isFalse();
        assertThat(memory(200, 401).isAsLeanAs(usual)).isFalse();
        assertThat(memory(1, 3).isAsLeanAs(memory(0, 0))).isTrue();
    }

    private static Result rate(Role role, long operationsPerSecond) {
        return result(role, operationsPerSecond, 0);
    }

    private static Result memory(long allocated, double retained) {
        Result result = result(Role.PEER, 1, allocated);
        result.retainedBytesPerEntry = retained;
        return result;
    }

    private static Result result(Role role, long operations, long allocated) {
        Result result = new Result(new Entrant(role.name(), role, 0.5, stage -> thread -> n -> n));
        result.rounds.add(new Sample(operations, 1_000_000_000, allocated, 0, 0, Sample.newHistogram()));
        return result;
    }
}
