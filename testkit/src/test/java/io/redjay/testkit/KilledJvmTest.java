package io.redjay.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledJvmTest {
    @TempDir
    Path temporary;

    private Process jvm;

    @AfterEach
    void endJvm() {
        jvm.destroyForcibly();
    }

    @Test
    void leavesNothingAfterSigkill() throws IOException {
        List<ProcessHandle> processes = startJvm();

        // Unlike Process's method of this name, it closes no pipe: only the signal is under test.
        jvm.toHandle().destroyForcibly();

        assertNothingIsLeft(processes);
    }

    @Test
    void leavesNothingAfterASignalToEveryProcessAsFromATerminal() throws IOException {
        List<ProcessHandle> processes = startJvm();

        processes.forEach(ProcessHandle::destroy);
        jvm.toHandle().destroy();

        assertNothingIsLeft(processes);
    }

    @Test
    void unclosedServersAndProxiesLetTheJvmExit() throws IOException {
        List<ProcessHandle> processes = startJvm();

        jvm.getOutputStream().close();

        assertNothingIsLeft(processes);
    }

    private List<ProcessHandle> startJvm() throws IOException {
        jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + temporary,
                        "-Dredjay.testkit.server=" + ServerBinary.find(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        CarelessUser.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(jvm.inputReader(UTF_8).lines().anyMatch("started"::equals)).isTrue();
        assertThat(temporary.toFile().list()).hasSize(3);
        List<ProcessHandle> processes = jvm.descendants().toList();
        assertThat(processes).hasSizeGreaterThanOrEqualTo(5);
        return processes;
    }

    private void assertNothingIsLeft(List<ProcessHandle> processes) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            assertThat(jvm.isAlive()).isFalse();
            assertThat(temporary).isEmptyDirectory();
            // In a container without an init, orphans that have exited stay listed, but without a command.
            assertThat(processes)
                    .noneMatch(process ->
                            process.isAlive() && process.info().command().isPresent());
        });
    }

    /** Leaves a running, a frozen and a dead server unclosed, and waits for its input to end. */
    static final class CarelessUser {
        private CarelessUser() {}

        public static void main(String[] arguments) throws IOException {
            FaultProxy.to(RedisServer.start()).silence();
            RedisServer.start().freeze();
            RedisServer.start().kill();
            System.out.println("started");
            System.in.readAllBytes();
        }
    }
}
