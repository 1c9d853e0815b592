package io.redjay.bench;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.redjay.bench.experiments.Experiment;
import io.redjay.bench.load.LoadCommand;
import io.redjay.bench.load.LoadOptions;
import io.redjay.bench.load.ServerOptions;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.Testbed;
import io.redjay.bench.study.Interruption;
import io.redjay.bench.study.Refusal;
import io.redjay.bench.study.RunOptions;
import io.redjay.bench.study.Session;
import io.redjay.bench.study.Study;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The command behind {@code scripts/bench}. */
@Command(
        name = "scripts/bench",
        description = {
            "Compares Redjay with its peers, and writes the figures as Markdown, JSON and HTML.",
            "With an address or a load option it runs that load; without, the whole matrix on local servers.%n"
        },
        footer = "%nProgress goes to standard error. The exit status is 1 if a contender failed or gave a wrong result,"
                + " and 2 for bad input. See docs/benchmark.md.",
        subcommands = ReportCommand.class,
        commandListHeading = "%nCommands:%n",
        abbreviateSynopsis = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    private static final int INTERRUPTED = 130;

    @ArgGroup(validate = false, heading = "%nYour own Redis (without an address, a throw-away local cluster):%n")
    ServerOptions server = new ServerOptions();

    @ArgGroup(validate = false, heading = "%nYour own load:%n")
    @Nullable
    LoadOptions load;

    @Option(
            names = {"-r", "--rows"},
            paramLabel = "REGEX",
            description = "Run the rows of the matrix whose names contain a match.")
    @Nullable
    Pattern rowFilter;

    @Mixin
    RunOptions options = new RunOptions();

    @Option(
            names = "--list",
            scope = ScopeType.INHERIT,
            description = "List the chosen rows and their contenders, and run nothing.")
    boolean list;

    /** The script asks with this which server programs it must find. */
    @Option(names = "--needs", hidden = true)
    boolean needs;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private final String typed;

    private Bench(String typed) {
        this.typed = typed;
    }

    public static void main(String[] args) {
        System.exit(execute(args));
    }

    static int execute(String... args) {
        return new CommandLine(new Bench(Typed.command(args)))
                .setExpandAtFiles(false)
                .setExecutionStrategy(Bench::dispatch)
                .setParameterExceptionHandler((failure, all) ->
                        refuse(Typed.withoutPasswords(String.valueOf(failure.getMessage())) + "\nSee --help."))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof Refusal) {
                        return refuse(String.valueOf(failure.getMessage()));
                    }
                    if (failure instanceof CancellationException) {
                        return INTERRUPTED;
                    }
                    throw failure;
                })
                .execute(args);
    }

    /** An option before a subcommand would have no effect, and a user would not see that. */
    private static int dispatch(ParseResult parsed) {
        boolean misplaced =
                parsed.hasSubcommand() && parsed.matchedOptions().stream().anyMatch(option -> !option.hidden());
        return misplaced
                ? refuse("Write the options after '"
                        + parsed.subcommand().commandSpec().name() + "'.")
                : new CommandLine.RunLast().execute(parsed);
    }

    private static int refuse(String reason) {
        System.err.println(reason);
        return ExitCode.USAGE;
    }

    @Override
    public Integer call() throws IOException {
        if (rowFilter != null) {
            Refusal.unless(
                    load == null && !server.given(),
                    "--rows chooses from the matrix, which runs only on local servers and takes no load options.");
        } else if (load != null || server.address().isPresent()) {
            LoadCommand command = new LoadCommand(
                    requireNonNullElse(load, LoadOptions.defaults()).load(), server, options);
            return run(
                    List.of(command.onLocalCluster()), options, server.address().isEmpty(), command::run);
        }
        return runLocally(List.of(new Matrix(requireNonNullElse(rowFilter, Pattern.compile("")))), options);
    }

    @Command(description = "Run a named experiment on local servers.", sortOptions = false)
    int experiment(
            @Parameters(
                            paramLabel = "NAME",
                            arity = "1..*",
                            description = "hit-rate, uuid-set, large-values, pipelining, million, or all.")
                    List<String> names,
            @Option(
                            names = "--scale",
                            paramLabel = "FACTOR",
                            defaultValue = "1",
                            description = "Scales the data down, for a quick look: from 0.01 to 1.")
                    double scale,
            @Mixin RunOptions own)
            throws IOException {
        Refusal.unless(scale >= 0.01 && scale <= 1, "--scale must be from 0.01 to 1.");
        return runLocally(
                Experiment.chosen(names).stream().map(each -> each.at(scale)).toList(), own);
    }

    @Command(description = "Remove the keys that a killed run has left on your Redis.", sortOptions = false)
    void clean(
            @Mixin ServerOptions own,
            @Parameters(paramLabel = "PREFIX", description = "As the run printed it.") String prefix) {
        System.out.printf("Removed %,d keys.%n", LoadCommand.clean(own, prefix));
    }

    private int runLocally(List<Study> studies, RunOptions chosen) throws IOException {
        return run(studies, chosen, true, session -> {
            boolean right = true;
            try (Testbed testbed = new Testbed()) {
                for (Study study : studies) {
                    right &= session.run(study, testbed::serversFor);
                }
            }
            return right;
        });
    }

    private int run(List<Study> studies, RunOptions chosen, boolean local, Work work) throws IOException {
        chosen.check();
        List<Row> rows = studies.stream()
                .flatMap(study -> study.rows().stream())
                .filter(row -> !contenders(row, chosen).isEmpty())
                .toList();
        Refusal.unless(!rows.isEmpty(), "No row matches --rows and --contenders. --list alone shows them all.");
        if (needs) {
            boolean database = rows.stream().anyMatch(row -> row.name().contains("hibernate"));
            System.out.println(list || !local ? "" : database ? "redis postgres" : "redis");
            return ExitCode.OK;
        }
        if (list) {
            rows.forEach(row -> System.out.printf("%-28s %s%n", row.name(), contenders(row, chosen)));
            return ExitCode.OK;
        }
        try (Interruption interruption = new Interruption();
                Session session = new Session(typed, WorkerMain.class, chosen, interruption)) {
            return work.run(session) ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private static String contenders(Row row, RunOptions chosen) {
        return row.entrants().stream()
                .map(Entrant::name)
                .filter(chosen::chooses)
                .collect(joining("; "));
    }

    private interface Work {
        /** Returns whether every contender gave right results. */
        boolean run(Session session) throws IOException;
    }
}
