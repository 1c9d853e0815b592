package io.redjay.bench;

import io.redjay.bench.contenders.CaffeineAndClock;
import io.redjay.bench.contenders.Contender;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.RawSockets;
import io.redjay.bench.workloads.RawSockets.Command;
import io.redjay.bench.workloads.RedisBenchmark;
import io.redjay.bench.workloads.StoreWorkloads;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The limits that many rows share. To come within 15% of one meets a row's target. */
final class Limits {
    static final double NEAR = 0.85;

    private Limits() {}

    static Entrant of(String label, Function<Stage, Workload> setUp) {
        return new Entrant(label, Role.LIMIT, NEAR, setUp);
    }

    static Entrant caffeine(Supplier<Dataset<?, ?>> data) {
        Contender caffeine = new CaffeineAndClock();
        return of(caffeine.label(), stage -> StoreWorkloads.hit(caffeine, stage, data.get()));
    }

    /** For single calls that each need a round trip for each of the commands. */
    static Entrant trips(int threads, Command... commands) {
        return trips(threads, Dataset::strings, commands);
    }

    static Entrant trips(int threads, Supplier<Dataset<String, ?>> data, Command... commands) {
        return threads == 1
                ? of("bare round trip", stage -> new RawSockets(stage, data.get()).roundTrips(commands))
                : of("bare multiplexer", stage -> new RawSockets(stage, data.get()).multiplexed(commands));
    }

    static Entrant batches(int length, Command... commands) {
        return of("raw sockets", stage -> new RawSockets(stage).batches(length, commands));
    }

    static Optional<Entrant> redisBenchmark(Command command) {
        return RedisBenchmark.find()
                .map(program -> of("redis-benchmark", stage -> new RedisBenchmark(program, stage, command)));
    }
}
