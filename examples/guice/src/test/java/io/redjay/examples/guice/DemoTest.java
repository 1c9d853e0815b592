package io.redjay.examples.guice;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void theModelRunsOnceUntilTheCacheIsEmptied() {
        assertThat(new Demo().run())
                .containsExactly(
                        "Model runs for 100 calls in two applications: 1",
                        "After @CacheRemoveAll: Forecast[city=Oslo, day=2030-06-21, modelRun=2]");
    }
}
