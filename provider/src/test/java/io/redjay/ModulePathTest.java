package io.redjay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.harness.Servers;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.Properties;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the module in {@code src/test/modules} in a JVM that has only what the provider brings, and a logger. */
class ModulePathTest {
    private static final Path PROVIDER = Path.of("target/classes");
    private static final String JARS =
            "(cache-api|caffeine|config|HdrHistogram|jedis|jspecify|slf4j-api|slf4j-simple)-[0-9.]+jar";
    private static final String REMEDY = "add \"opens shop.closed to io.redjay;\" to module shop";

    private static final Properties outcomes = new Properties();

    @BeforeAll
    static void runTheApplication(@TempDir Path classes) throws IOException, InterruptedException {
        String modules = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .filter(entry -> Path.of(entry).getFileName().toString().matches(JARS))
                        .collect(joining(File.pathSeparator))
                + File.pathSeparator
                + PROVIDER;
        String[] javac = {
            "-p", modules, "--module-source-path", "src/test/modules", "-m", "shop", "-d", classes.toString()
        };
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, javac))
                .isZero();

        String home = System.getProperty("redjay.other.jdk", System.getProperty("java.home"));
        Process child = new ProcessBuilder(
                        Path.of(home, "bin", "java").toString(),
                        "-p",
                        modules + File.pathSeparator + classes,
                        "-m",
                        "shop/shop.Main",
                        Servers.single().uri().toString())
                .start();
        try {
            outcomes.load(child.getInputStream());
            String log = new String(child.getErrorStream().readAllBytes(), UTF_8);
            assertThat(child.waitFor()).as(log).isZero();
            assertThat(log).doesNotContain("WARN");
        } finally {
            child.destroyForcibly();
        }
    }

    @Test
    void onlyTheApiIsExportedToAll() {
        ModuleDescriptor module =
                ModuleFinder.of(PROVIDER).find("io.redjay").orElseThrow().descriptor();

        assertThat(module.exports())
                .filteredOn(exports -> !exports.isQualified())
                .extracting(Exports::source)
                .containsExactlyInAnyOrder("io.redjay", "io.redjay.spi");
    }

    @Test
    void theClassesOfAnOpenedPackageAreKeysAndValues() {
        assertThat(outcomes).containsEntry("openedKey", "equal").containsEntry("openedValue", "equal");
    }

    @Test
    void aSerializableValueNeedsNoOpening() {
        assertThat(outcomes).containsEntry("closedSerializableValue", "equal");
    }

    @Test
    void aClosedKeyOrValueIsRefusedWithTheDirectiveToAdd() {
        assertThat(outcomes.getProperty("closedKey")).endsWith(REMEDY);
        assertThat(outcomes.getProperty("closedValue")).endsWith(REMEDY);
    }

    @Test
    void aValueWhoseSuperclassSerializationWouldDropIsRefused() {
        assertThat(outcomes.getProperty("closedSuperclass")).endsWith(REMEDY);
    }

    @Test
    void aCodecOutOfReachIsRefusedWithWhatTheModuleLacks() {
        assertThat(outcomes.getProperty("json")).contains("requires tools.jackson.databind;");
    }
}
