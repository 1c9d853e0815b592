package io.redjay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** At least ten times the near budget, and more than the whole heap, passes through one cache. */
class BoundedMemoryTest {
    @ParameterizedTest
    @EnumSource
    void theNearCacheRetainsAboutItsBudget(SmallHeap.Load load, @TempDir Path folder) throws Exception {
        Path errors = folder.resolve("errors");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx48m",
                        "-XX:+UseSerialGC",
                        "-XX:MarkSweepAlwaysCompactCount=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeap.class.getName(),
                        Servers.cluster().uri().toString(),
                        load.name())
                .redirectError(errors.toFile())
                .start();
        try {
            String output = new String(jvm.getInputStream().readAllBytes(), UTF_8).strip();

            assertThat(jvm.waitFor()).as(output + Files.readString(errors)).isZero();
            System.out.println(
                    load + " retains " + (double) Long.parseLong(output) / SmallHeap.BUDGET + " of the budget");
            assertThat(Long.parseLong(output)).isBetween(SmallHeap.BUDGET / 2, SmallHeap.BUDGET * 3 / 2);
        } finally {
            jvm.destroyForcibly();
        }
    }
}
