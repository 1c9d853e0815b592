package io.redjay.bench.run;

import io.redjay.bench.measure.Sample;
import io.redjay.bench.run.Worker.Command;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import redis.clients.jedis.Jedis;

/** Runs rows: every contender in a JVM of its own, one at a time, taking turns in short rounds. */
public final class Referee implements AutoCloseable {

    /** How long each contender runs in a row. */
    public record Schedule(Duration warmUpLimit, int rounds, Duration roundTime) {}

    /** Redis counts the queue's own bookkeeping, and a ping may be waiting. */
    private static final long IDLE_LINK_BYTES = 8192;

    private static final Duration LONGEST_BACKLOG = Duration.ofMinutes(1);

    private static final Duration LOOK = Duration.ofMillis(40);
    private static final int MOST_LOOKS = 100;

    /** One tick of the kernel's accounting. */
    private static final Duration IDLE_CPU = Duration.ofMillis(10);

    private final RedisDeployment redis;
    private final Schedule schedule;
    private final List<String> workerCommandLine;
    private final Map<String, WorkerJvm> jvms = new HashMap<>();
    private String family = "";

    public Referee(RedisDeployment redis, Schedule schedule, List<String> workerCommandLine) {
        this.redis = redis;
        this.schedule = schedule;
        this.workerCommandLine = workerCommandLine;
    }

    /** A contender that fails is marked so, and the others go on. */
    public Outcome run(Row row, Predicate<Entrant> chosen) {
        if (!row.family().equals(family)) {
            close();
            family = row.family();
        }
        List<Result> results =
                row.entrants().stream().filter(chosen).map(Result::new).toList();
        inTurn(results, (result, jvm) -> {
            long start = System.nanoTime();
            jvm.call(Command.OPEN, row.name(), row.entrants().indexOf(result.entrant), redis.uri());
            result.settled = Boolean.parseBoolean(jvm.call(Command.WARM_UP, schedule.warmUpLimit()));
            System.err.printf("  %s: ready in %.1f s%n", result.entrant.name(), (System.nanoTime() - start) / 1e9);
        });
        List<Result> order = new ArrayList<>(results);
        for (int round = 0; round < schedule.rounds(); round++) {
            inTurn(
                    order,
                    (result, jvm) -> result.rounds.add(Sample.decode(jvm.call(Command.MEASURE, schedule.roundTime()))));
            // Nobody always goes first, or always follows the same contender.
            Collections.reverse(order);
        }
        inTurn(results, (result, jvm) -> jvm.call(Command.CLOSE));
        redis.flushAll();
        return new Outcome(row, results);
    }

    private void inTurn(List<Result> results, Step step) {
        for (Result result : results) {
            if (result.failed) {
                continue;
            }
            String name = result.entrant.name();
            WorkerJvm jvm = jvms.computeIfAbsent(name, unused -> new WorkerJvm(workerCommandLine));
            try {
                awaitEmptyBus();
                awaitIdleJvms();
                step.take(result, jvm);
            } catch (IOException e) {
                System.err.println("  " + name + " failed: " + e.getMessage());
                result.failed = true;
                jvms.remove(name);
                jvm.stop();
            }
        }
    }

    /** A compiler or collector that is still at work after its JVM's turn would take a core from the next one's. */
    private void awaitIdleJvms() {
        for (int look = 0; look < MOST_LOOKS; look++) {
            Duration before = cpuTime();
            LockSupport.parkNanos(LOOK.toNanos());
            if (cpuTime().minus(before).compareTo(IDLE_CPU) <= 0) {
                return;
            }
        }
    }

    private Duration cpuTime() {
        return jvms.values().stream().map(WorkerJvm::cpuTime).reduce(Duration.ZERO, Duration::plus);
    }

    /** A contender that publishes faster than the cluster passes on would leave that work to the next one's turn. */
    private void awaitEmptyBus() {
        long deadline = System.nanoTime() + LONGEST_BACKLOG.toNanos();
        for (RedisServer primary : redis.primaries()) {
            try (Jedis jedis = primary.connect()) {
                while (jedis.clusterLinks().stream()
                        .anyMatch(link ->
                                link.get("send-buffer-used") instanceof Long bytes && bytes > IDLE_LINK_BYTES)) {
                    if (System.nanoTime() - deadline > 0) {
                        throw new IllegalStateException("The cluster's bus is still busy after " + LONGEST_BACKLOG);
                    }
                    LockSupport.parkNanos(5_000_000);
                }
            }
        }
    }

    @Override
    public void close() {
        jvms.values().forEach(WorkerJvm::stop);
        jvms.clear();
    }

    private interface Step {
        void take(Result result, WorkerJvm jvm) throws IOException;
    }
}
