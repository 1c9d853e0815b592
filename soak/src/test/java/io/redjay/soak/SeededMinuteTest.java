package io.redjay.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.soak.check.Report;
import io.redjay.soak.nemesis.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SeededMinuteTest {
    private static final long SEED = 1;

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void keepsEveryPromiseThroughEveryFault() throws Exception {
        Path folder = Files.createTempDirectory(Path.of("target"), "soak-").toAbsolutePath();
        Run run = new Run(Duration.ofMinutes(1), SEED, List.of(Fault.values()), folder);

        Report report = run.perform(System.out);

        System.out.println(report);
        assertThat(report.passed())
                .withFailMessage("%s%nThe history and the logs are in %s", report, folder)
                .isTrue();
        run.deleteFolder();
    }
}
