package io.redjay.bench.run;

import io.redjay.bench.measure.Idleness;
import io.redjay.bench.measure.Paced;
import io.redjay.bench.measure.Sample;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Worker.Command;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Runs rows: every contender in a JVM of its own, one at a time, taking turns in short rounds. */
public final class Referee implements AutoCloseable {

    /**
     * How long each contender runs in a row.
     *
     * @param pacedTime of the stretch at a fixed arrival rate; zero for none
     */
    public record Schedule(Duration warmUpLimit, int rounds, Duration roundTime, Duration pacedTime) {
        public Schedule(Duration warmUpLimit, int rounds, Duration roundTime) {
            this(warmUpLimit, rounds, roundTime, roundTime.multipliedBy(2));
        }
    }

    private static final Duration LONGEST_WAIT_FOR_JVMS = Duration.ofSeconds(4);

    private static final Duration LONG_CALL = Duration.ofSeconds(1);
    private static final int ROUNDS_OF_LONG_CALLS = 4;

    private final Function<Setting, Servers> serversFor;
    private final Schedule schedule;
    private final Launcher launcher;
    private final Consumer<String> progress;
    private final Map<String, WorkerJvm> jvms = new HashMap<>();
    private Runnable beforeTurn = () -> {};
    private String family = "";
    private List<String> commandLine = List.of();

    /** {@code progress} is told when a contender is ready, and when one has failed. */
    public Referee(
            Function<Setting, Servers> serversFor, Schedule schedule, Launcher launcher, Consumer<String> progress) {
        this.serversFor = serversFor;
        this.schedule = schedule;
        this.launcher = launcher;
        this.progress = progress;
    }

    /** What the action throws ends the row, whose data is removed all the same. */
    public void beforeEachTurn(Runnable action) {
        beforeTurn = action;
    }

    /** A contender that fails is marked so, and the others go on. */
    public Outcome run(Row row, Predicate<Entrant> chosen) {
        List<String> wanted = launcher.commandLine(row.setting());
        if (!row.family().equals(family) || !wanted.equals(commandLine)) {
            close();
            family = row.family();
            commandLine = wanted;
        }
        Servers servers = serversFor.apply(row.setting());
        List<Result> results =
                row.entrants().stream().filter(chosen).map(Result::new).toList();
        // They start side by side.
        results.forEach(this::jvmOf);
        try {
            inTurn(servers, results, (result, jvm) -> prepare(row, servers, result, jvm));
            List<Result> order = new ArrayList<>(results);
            for (int round = 0; round < schedule.rounds() && !hasRunLongEnough(results, round); round++) {
                inTurn(servers, order, this::measure);
                // Nobody always goes first, or always follows the same contender.
                Collections.reverse(order);
            }
            if (!schedule.pacedTime().isZero()) {
                arrivalRate(results)
                        .ifPresent(rate -> inTurn(servers, order, (result, jvm) -> pace(rate, result, jvm)));
            }
            inTurn(servers, results, this::finish);
        } finally {
            servers.cleanUp();
        }
        return new Outcome(row, results);
    }

    /** Where a single call takes seconds, more rounds would add minutes and little else. */
    private static boolean hasRunLongEnough(List<Result> results, int roundsDone) {
        return roundsDone == ROUNDS_OF_LONG_CALLS
                && results.stream()
                        .map(Result::total)
                        .anyMatch(total ->
                                total.operations() == roundsDone && total.nanos() > roundsDone * LONG_CALL.toNanos());
    }

    private WorkerJvm jvmOf(Result result) {
        return jvms.computeIfAbsent(result.entrant.name(), _ -> new WorkerJvm(commandLine, launcher.rowArguments()));
    }

    private void prepare(Row row, Servers servers, Result result, WorkerJvm jvm) throws IOException {
        long start = System.nanoTime();
        int index = row.entrants().indexOf(result.entrant);
        result.retainedBytesPerEntry =
                Double.parseDouble(jvm.open(row, index, servers, servers.namespacePrefix() + "c" + index));
        long opened = System.nanoTime();
        result.settled = Boolean.parseBoolean(jvm.call(Command.WARM_UP, schedule.warmUpLimit()));
        progress.accept("%s: set up in %.1f s, warmed up in %.1f s"
                .formatted(result.entrant.name(), (opened - start) / 1e9, (System.nanoTime() - opened) / 1e9));
    }

    private void measure(Result result, WorkerJvm jvm) throws IOException {
        result.rounds.add(Sample.decode(jvm.call(Command.MEASURE, schedule.roundTime())));
    }

    private void pace(double rate, Result result, WorkerJvm jvm) throws IOException {
        result.paced = Stream.of(jvm.call(Command.PACE, schedule.pacedTime(), rate))
                .filter(reply -> !reply.isEmpty())
                .map(reply -> new Paced(rate, Sample.decode(reply)))
                .findFirst();
    }

    private void finish(Result result, WorkerJvm jvm) throws IOException {
        result.extras = JsonMapper.shared().readValue(jvm.call(Command.CLOSE), new TypeReference<>() {});
    }

    /** Half the throughput of the slower of Redjay and its best peer, so that both have room to spare. */
    static OptionalDouble arrivalRate(List<Result> results) {
        return Stream.of(Role.SUBJECT, Role.PEER)
                .flatMapToDouble(role -> results.stream()
                        .filter(result -> result.entrant.role() == role && !result.failed)
                        .mapToDouble(result -> result.total().operationsPerSecond() / 2)
                        .max()
                        .stream())
                .min();
    }

    private void inTurn(Servers servers, List<Result> results, Step step) {
        for (Result result : results) {
            if (result.failed) {
                continue;
            }
            String name = result.entrant.name();
            beforeTurn.run();
            servers.awaitQuiet();
            // A compiler or collector that is still at work after its JVM's turn would take a core from the next.
            Idleness.await(jvms.values().stream().map(WorkerJvm::handle).toList(), LONGEST_WAIT_FOR_JVMS);
            WorkerJvm jvm = jvmOf(result);
            try {
                step.take(result, jvm);
            } catch (IOException e) {
                progress.accept(name + " failed: " + e.getMessage());
                result.failed = true;
                jvms.remove(name);
                jvm.stop();
            }
        }
    }

    @Override
    public void close() {
        jvms.values().parallelStream().forEach(WorkerJvm::stop);
        jvms.clear();
    }

    private interface Step {
        void take(Result result, WorkerJvm jvm) throws IOException;
    }
}
