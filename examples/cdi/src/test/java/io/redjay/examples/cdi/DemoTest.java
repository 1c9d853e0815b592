package io.redjay.examples.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void theContainerFindsRedjayAndOnlyMissesQuery() {
        List<String> lines = new ArrayList<>();
        Demo.run(lines::add);
        assertThat(lines)
                .containsExactly(
                        "First call: 1.08 (queries so far: 1)",
                        "Second call: 1.08 (queries so far: 1)",
                        "After @CachePut: 1.11 (queries so far: 1)",
                        "After @CacheRemove: no rate (queries so far: 2)",
                        "From the exception cache: no rate (queries so far: 2)");
    }
}
