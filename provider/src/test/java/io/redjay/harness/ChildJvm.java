package io.redjay.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test class's {@code main} in another JVM: this JDK's, or that of {@code -Dredjay.other.jdk=HOME}. */
public final class ChildJvm {
    /** Returns the lines of both its streams, so that a warning spoils them. */
    public static List<String> run(Class<?> main, List<String> flags, String... arguments)
            throws IOException, InterruptedException {
        String home = System.getProperty("redjay.other.jdk", System.getProperty("java.home"));
        List<String> command = new ArrayList<>(
                List.of(Path.of(home, "bin", "java").toString(), "-cp", System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process child = builder.start();
        try {
            String output = new String(child.getInputStream().readAllBytes(), UTF_8);
            assertThat(child.waitFor()).as(output).isZero();
            return output.lines().toList();
        } finally {
            child.destroyForcibly();
        }
    }

    private ChildJvm() {}
}
