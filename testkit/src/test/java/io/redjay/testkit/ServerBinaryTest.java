package io.redjay.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerBinaryTest {
    private static final String REDIS_6 = "Redis server v=6.2.6 sha=00000000:0 malloc=jemalloc-5.1.0 bits=64";
    private static final String REDIS_7 = "Redis server v=7.0.15 sha=00000000:0 malloc=jemalloc-5.3.0 bits=64";
    private static final String VALKEY_10 = "Valkey server v=10.0.0 sha=00000000:0 malloc=libc bits=64";

    @TempDir
    Path bin;

    @Test
    void prefersThePropertyThenTheVariableThenThePath() throws IOException {
        Path byProperty = program("first", REDIS_7);
        Path byVariable = program("second", REDIS_7);
        Path onPath = program("redis-server", REDIS_7);
        Map<String, String> environment = Map.of("PATH", bin.toString(), "REDJAY_TESTKIT_SERVER", "second");

        assertThat(ServerBinary.find(byProperty.toString(), environment)).isEqualTo(byProperty);
        assertThat(ServerBinary.find(null, environment)).isEqualTo(byVariable);
        assertThat(ServerBinary.find("", Map.of("PATH", bin.toString()))).isEqualTo(onPath);
    }

    @Test
    void passesOverAnOldServerOnThePath() throws IOException {
        program("redis-server", REDIS_6);
        Path valkey = program("valkey-server", VALKEY_10);

        assertThat(ServerBinary.find(null, Map.of("PATH", bin.toString()))).isEqualTo(valkey);
    }

    @Test
    void namesTheVersionThatIsTooOld() throws IOException {
        program("redis-server", REDIS_6);

        assertThatIllegalStateException()
                .isThrownBy(() -> ServerBinary.find(null, Map.of("PATH", bin.toString())))
                .withMessageContaining("is version 6.2.6, older than 7.0");
    }

    @Test
    void saysHowToGetAServerWhenThereIsNone() {
        assertThatIllegalStateException()
                .isThrownBy(() -> ServerBinary.find(null, Map.of()))
                .withMessageContainingAll("Install Redis 7.0+ or Valkey", "REDJAY_TESTKIT_SERVER");
    }

    @Test
    void neverFallsBackFromABadSetting() throws IOException {
        program("redis-server", REDIS_7);
        program("broken", "error while loading shared libraries");
        Map<String, String> environment = Map.of("PATH", bin.toString());

        assertThatIllegalStateException()
                .isThrownBy(() -> ServerBinary.find(bin.resolve("absent").toString(), environment))
                .withMessageContainingAll("redjay.testkit.server names", "is not an executable file");
        assertThatIllegalStateException()
                .isThrownBy(() -> ServerBinary.find("broken", environment))
                .withMessageContaining("error while loading shared libraries");
    }

    private Path program(String name, String versionOutput) throws IOException {
        Path program = Files.writeString(bin.resolve(name), "#!/bin/sh\necho '" + versionOutput + "'\n");
        return Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }
}
