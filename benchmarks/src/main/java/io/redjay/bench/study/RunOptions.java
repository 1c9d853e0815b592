package io.redjay.bench.study;

import static java.util.Objects.requireNonNullElse;

import io.redjay.bench.run.Referee.Schedule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that measures. */
public final class RunOptions {
    private static final int MOST_ROUNDS = 1_000;
    private static final int MOST_SECONDS = 3_600;

    @Option(
            names = {"-c", "--contenders"},
            paramLabel = "REGEX",
            description = "Run the contenders whose names contain a match.")
    Pattern contenderFilter = Pattern.compile(".*");

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds per contender and row.")
    @Nullable
    Integer rounds;

    @Option(names = "--time", paramLabel = "SECONDS", description = "The length of a round.")
    @Nullable
    Double roundSeconds;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "The longest warm-up. It ends sooner once the JIT has settled.")
    @Nullable
    Double warmUpSeconds;

    @Option(
            names = {"-J", "--jvm-arg"},
            paramLabel = "ARG",
            description =
                    "An extra argument for the contenders' JVMs, such as -J-XX:StartFlightRecording=filename=/tmp. Repeatable.")
    List<String> jvmArguments = new ArrayList<>();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "DIRECTORY",
            description = "Where the reports go. Default: a new directory in bench-results.")
    @Nullable
    Path directory;

    public void check() {
        Refusal.unless(
                rounds == null || (rounds >= 1 && rounds <= MOST_ROUNDS),
                "--rounds must be from 1 to " + MOST_ROUNDS + ".");
        Refusal.unless(
                roundSeconds == null || (roundSeconds >= 0.001 && roundSeconds <= MOST_SECONDS),
                "--time must be from 0.001 to " + MOST_SECONDS + " seconds.");
        Refusal.unless(
                warmUpSeconds == null || (warmUpSeconds >= 0 && warmUpSeconds <= MOST_SECONDS),
                "--warm-up must be from 0 to " + MOST_SECONDS + " seconds.");
    }

    public boolean chooses(String contender) {
        return contenderFilter.matcher(contender).find();
    }

    public void addJvmArgument(String argument) {
        jvmArguments.add(argument);
    }

    /** The study's own, but for what the user has set. */
    Schedule schedule(Study study) {
        Schedule usual = study.schedule();
        Duration warmUp = warmUpSeconds == null ? usual.warmUpLimit() : duration(warmUpSeconds);
        int count = requireNonNullElse(rounds, usual.rounds());
        return roundSeconds == null
                ? new Schedule(warmUp, count, usual.roundTime(), usual.pacedTime())
                : new Schedule(warmUp, count, duration(roundSeconds));
    }

    private static Duration duration(double seconds) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }
}
