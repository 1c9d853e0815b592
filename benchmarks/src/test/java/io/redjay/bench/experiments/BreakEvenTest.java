package io.redjay.bench.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.redjay.bench.experiments.BreakEven.Point;
import java.util.List;
import org.junit.jupiter.api.Test;

class BreakEvenTest {

    @Test
    void interpolatesTheLastCrossing() {
        List<Point> points = List.of(new Point(0, 1.2), new Point(5, 0.99), new Point(10, 1.1), new Point(20, 0.7));

        assertThat(BreakEven.of(points)).hasValueCloseTo(12.5, within(1e-9));
    }

    @Test
    void isTheFirstPointWhenNoneIsSlower() {
        assertThat(BreakEven.of(List.of(new Point(0, 0.9), new Point(50, 0.5)))).hasValue(0);
    }

    @Test
    void isNeverWhenTheLastPointIsSlower() {
        assertThat(BreakEven.of(List.of(new Point(0, 0.9), new Point(100, 1.1))))
                .isEmpty();
    }
}
