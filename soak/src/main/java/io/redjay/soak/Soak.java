package io.redjay.soak;

import io.redjay.soak.check.Checker;
import io.redjay.soak.check.Report;
import io.redjay.soak.history.History;
import io.redjay.soak.nemesis.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code scripts/soak}. */
@Command(
        name = "scripts/soak",
        sortOptions = false,
        description = "Runs three JVMs against a cluster under faults, and checks their history against the promises.")
@SuppressWarnings({"FieldCanBeFinal", "CanBeFinal"}) // picocli sets the fields
public final class Soak implements Callable<Integer> {
    @Option(names = "--minutes", paramLabel = "N", description = "How long to run (default: ${DEFAULT-VALUE}).")
    private double minutes = 5;

    @Option(names = "--seed", paramLabel = "S", description = "Fixes the faults and the calls (default: random).")
    private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(names = "--server", paramLabel = "PATH", description = "The redis-server or valkey-server to run.")
    private @Nullable String server;

    @Option(names = "--faults", split = ",", paramLabel = "NAME", description = "Only these: ${COMPLETION-CANDIDATES}.")
    private @Nullable List<Fault> faults;

    @Option(names = "--folder", paramLabel = "PATH", description = "Where to keep failing runs.")
    private Path runs = Path.of(".soak");

    @Option(names = "--keep", description = "Keeps the history of a passing run too.")
    private boolean keep;

    @Option(names = "--check", paramLabel = "FOLDER", description = "Runs nothing, and checks a kept history again.")
    private @Nullable Path kept;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(
                new CommandLine(new Soak()).setOverwrittenOptionsAllowed(true).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (kept != null) {
            return show(Checker.check(History.read(kept)));
        }
        if (server != null) {
            System.setProperty("redjay.testkit.server", server);
        }
        Path folder = Files.createTempDirectory(Files.createDirectories(runs), "seed-" + seed + "-");
        Duration duration = Duration.ofSeconds(Math.round(minutes * 60));
        Run run = new Run(duration, seed, faults == null ? List.of(Fault.values()) : faults, folder);
        System.out.println("Soaking for " + duration.toSeconds() + " s with seed " + seed + ", recording in " + folder);
        Report report;
        try {
            report = run.perform(System.out);
        } catch (RuntimeException e) {
            System.out.println("The run broke off. To judge what it has recorded: scripts/soak --check " + folder);
            throw e;
        }
        int status = show(report);
        if (report.passed() && !keep) {
            run.deleteFolder();
        } else {
            System.out.println("The history and the logs are in " + folder);
        }
        return status;
    }

    private static int show(Report report) {
        System.out.println("\n" + report);
        return report.passed() ? 0 : 1;
    }
}
