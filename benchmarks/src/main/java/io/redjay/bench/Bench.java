package io.redjay.bench;

import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Launcher;
import io.redjay.bench.run.Outcome;
import io.redjay.bench.run.Referee;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.Setting;
import io.redjay.bench.run.Table;
import io.redjay.bench.run.Testbed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code scripts/bench}. */
@Command(
        name = "scripts/bench",
        description = "Runs Redjay and its peers on a new 3-primary cluster, and prints a Markdown table.",
        footer =
                "%nProgress goes to standard error. The exit status is 1 if a contender failed or gave a wrong result.",
        showDefaultValues = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    @Option(
            names = {"-r", "--rows"},
            paramLabel = "REGEX",
            description = "Run the rows whose names contain a match.")
    Pattern rowFilter = Pattern.compile(".*");

    @Option(
            names = {"-c", "--contenders"},
            paramLabel = "REGEX",
            description = "Run the contenders whose names contain a match.")
    Pattern contenderFilter = Pattern.compile(".*");

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds per contender and row.")
    int rounds = 8;

    @Option(names = "--time", paramLabel = "SECONDS", description = "The length of a round.")
    double roundSeconds = 0.2;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "The longest warm-up. It ends sooner once the JIT has settled.")
    double warmUpSeconds = 15;

    @Option(
            names = {"-J", "--jvm-arg"},
            paramLabel = "ARG",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description =
                    "An extra argument for the contenders' JVMs, such as -J-XX:StartFlightRecording=filename=/tmp. Repeatable.")
    List<String> extraJvmArguments = new ArrayList<>();

    @Option(names = "--list", description = "List the chosen rows and their contenders, and run nothing.")
    boolean list;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<Row> rows = Rows.all().stream()
                .filter(row -> rowFilter.matcher(row.name()).find()
                        && row.entrants().stream().anyMatch(this::chosen))
                .toList();
        if (rows.isEmpty()) {
            return refuse("No row matches --rows and --contenders. --list alone shows them all.");
        }
        if (rounds < 1 || !(roundSeconds > 0) || !(warmUpSeconds >= 0)) {
            return refuse("--rounds and --time must be above 0, and --warm-up at least 0.");
        }
        if (list) {
            rows.forEach(row -> System.out.printf(
                    "%-28s %s%n",
                    row.name(),
                    row.entrants().stream()
                            .filter(this::chosen)
                            .map(Entrant::name)
                            .collect(Collectors.joining("; "))));
            return CommandLine.ExitCode.OK;
        }
        return run(rows);
    }

    private int run(List<Row> rows) throws IOException {
        Schedule schedule = new Schedule(seconds(warmUpSeconds), rounds, seconds(roundSeconds));
        Launcher launcher = new Launcher(WorkerMain.class, extraJvmArguments, List.of());
        boolean failed = false;
        try (Testbed testbed = new Testbed();
                Referee referee =
                        new Referee(testbed::serversFor, schedule, launcher, line -> System.err.println("  " + line))) {
            System.out.println(
                    Heading.of(testbed.serversFor(Setting.USUAL), schedule, launcher.jvmArguments(Setting.USUAL)));
            System.out.println(Table.HEADER);
            for (Row row : rows) {
                System.err.printf("[%d/%d] %s%n", rows.indexOf(row) + 1, rows.size(), row.name());
                Optional<String> obstacle = launcher.obstacle(row.setting());
                if (obstacle.isPresent()) {
                    System.err.println("  skipped: " + obstacle.get());
                    continue;
                }
                Outcome outcome = referee.run(row, this::chosen);
                System.out.println(Table.lines(outcome));
                failed |= outcome.failed();
            }
        }
        System.out.println();
        System.out.println(Table.LEGEND);
        return failed ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }

    private boolean chosen(Entrant entrant) {
        return contenderFilter.matcher(entrant.name()).find();
    }

    private static Duration seconds(double seconds) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }

    private static int refuse(String reason) {
        System.err.println(reason);
        return CommandLine.ExitCode.USAGE;
    }
}
