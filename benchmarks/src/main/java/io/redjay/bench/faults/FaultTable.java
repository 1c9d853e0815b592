package io.redjay.bench.faults;

import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code scripts/faults}. */
@Command(
        name = "scripts/faults",
        description = {
            "Prints what a caller sees under each fault, with default settings, beside Redisson.",
            "",
            "For each cache, one thread gets keys that it has never read, one puts, and one gets a key that it has read"
                    + " before and that another application replaces. Each waits 10 ms between calls, which is the"
                    + " precision of the last two columns. \"Later\" is the median while the fault lasts."
        })
public final class FaultTable implements Callable<Integer> {
    @Parameters(paramLabel = "ROW", description = "Only these: ${COMPLETION-CANDIDATES}.")
    private @Nullable List<Scenario> rows;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    boolean help;

    public static void main(String[] arguments) {
        // Every library logs its troubles at length, and here the troubles are intended.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "off");
        System.exit(new CommandLine(new FaultTable()).execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        System.out.println(Testimony.HEADER);
        for (Scenario scenario : rows == null ? List.of(Scenario.values()) : rows) {
            scenario.measure().forEach(System.out::println);
        }
        return 0;
    }
}
