package io.redjay.testkit;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the server program to run. */
final class ServerBinary {
    private static final String PROPERTY = "redjay.testkit.server";
    private static final String VARIABLE = "REDJAY_TESTKIT_SERVER";
    private static final String REMEDY = "Install Redis 7.0+ or Valkey (such as with 'apt install redis-server', "
            + "'dnf install valkey' or 'brew install redis'), or name its server program in the system property "
            + PROPERTY + " or the environment variable " + VARIABLE + ".";

    private static final int OLDEST_MAJOR_VERSION = 7;
    private static final Pattern VERSION = Pattern.compile("\\bv=((\\d{1,4})\\.\\S+)");
    private static final Map<Path, String> VERSION_OUTPUTS = new ConcurrentHashMap<>();

    private ServerBinary() {}

    static Path find() {
        return find(System.getProperty(PROPERTY), System.getenv());
    }

    static Path find(@Nullable String property, Map<String, String> environment) {
        String searchPath = environment.getOrDefault("PATH", "");
        if (property != null && !property.isBlank()) {
            return chosen(PROPERTY, property, searchPath);
        }
        String variable = environment.getOrDefault(VARIABLE, "");
        if (!variable.isBlank()) {
            return chosen(VARIABLE, variable, searchPath);
        }
        StringBuilder rejected = new StringBuilder();
        for (String name : List.of("redis-server", "valkey-server")) {
            for (Path candidate : programsNamed(name, searchPath)) {
                Optional<String> objection = objectionTo(candidate);
                if (objection.isEmpty()) {
                    return candidate;
                }
                rejected.append(candidate + " " + objection.get() + ". ");
            }
        }
        throw new IllegalStateException("No usable redis-server or valkey-server is on the PATH. " + rejected + REMEDY);
    }

    /** A bad setting is an error: falling back would test a server that the user did not ask for. */
    private static Path chosen(String setting, String value, String searchPath) {
        Path program = value.contains(File.separator)
                ? Path.of(value).toAbsolutePath()
                : programsNamed(value, searchPath).stream().findFirst().orElse(Path.of(value));
        Optional<String> objection = objectionTo(program);
        if (objection.isPresent()) {
            throw new IllegalStateException(setting + " names " + value + ", which " + objection.get() + ". " + REMEDY);
        }
        return program.toAbsolutePath();
    }

    private static List<Path> programsNamed(String name, String searchPath) {
        List<Path> programs = new ArrayList<>();
        for (String directory : searchPath.split(File.pathSeparator, -1)) {
            // Links stay unresolved: Debian's redis-server is a link to redis-check-rdb, which acts by its name.
            Path program = Path.of(directory, name).toAbsolutePath();
            if (!directory.isEmpty() && isProgram(program)) {
                programs.add(program);
            }
        }
        return programs;
    }

    private static boolean isProgram(Path path) {
        return Files.isRegularFile(path) && Files.isExecutable(path);
    }

    private static Optional<String> objectionTo(Path program) {
        if (!isProgram(program)) {
            return Optional.of("is not an executable file");
        }
        String output = VERSION_OUTPUTS.computeIfAbsent(program.toAbsolutePath(), ServerBinary::askVersion);
        Matcher version = VERSION.matcher(output);
        if (!version.find()) {
            return Optional.of("does not report a server version (" + output + ")");
        }
        if (Integer.parseInt(version.group(2)) < OLDEST_MAJOR_VERSION) {
            return Optional.of("is version " + version.group(1) + ", older than " + OLDEST_MAJOR_VERSION + ".0");
        }
        return Optional.empty();
    }

    private static String askVersion(Path program) {
        try {
            Process process = new ProcessBuilder(program.toString(), "--version")
                    .redirectErrorStream(true)
                    .start();
            try {
                if (!process.waitFor(30, TimeUnit.SECONDS)) {
                    return "no answer to --version";
                }
                return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            return Objects.requireNonNullElse(e.getMessage(), e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while asking " + program + " for its version", e);
        }
    }
}
