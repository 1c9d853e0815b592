package io.redjay.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PollingTest {
    private final Polling polling = new Polling();

    @Test
    void aServerThatIsNeverThatFastIsSoonHardlyPolled() {
        assertThat(polledOf(5000, false)).isLessThan(20);
    }

    @Test
    void pollingResumesOnceItPaysAgain() {
        polledOf(5000, false);

        assertThat(polledOf(5000, true)).isGreaterThanOrEqualTo(4000);
    }

    private int polledOf(int waits, boolean ready) {
        int polled = 0;
        for (int i = 0; i < waits; i++) {
            AtomicInteger looks = new AtomicInteger();
            boolean ended = polling.until(() -> looks.incrementAndGet() > 0 && ready);
            assertThat(ended).isEqualTo(ready && looks.get() > 0);
            polled += Integer.signum(looks.get());
        }
        return polled;
    }
}
