package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.bench.measure.Sample;
import io.redjay.bench.measure.SelfTimed;
import io.redjay.bench.measure.Stage;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;

/** Redis's own load generator, as a limit on a single server: a connection for each caller, and no pipelining. */
public final class RedisBenchmark implements SelfTimed {
    private static final Pattern THROUGHPUT = Pattern.compile("throughput summary: ([\\d.]+) requests");
    private static final Pattern PERCENTILE =
            Pattern.compile("<= ([\\d.]+) milliseconds \\(cumulative count (\\d+)\\)");

    private final List<String> options;
    private final List<String> command;
    private double callsPerSecond = 20_000;

    public RedisBenchmark(Path program, Stage stage, RawSockets.Command kind) {
        HostAndPort server = stage.primaries().get(0);
        Dataset<String, String> data = Dataset.strings();
        try (Jedis jedis = new Jedis(server);
                Pipeline pipeline = jedis.pipelined()) {
            // The program puts twelve digits in place of the marker.
            IntStream.range(0, data.size())
                    .forEach(i -> pipeline.set(stage.keyPrefix() + "%012d".formatted(i), data.value(i)));
        }
        String key = stage.keyPrefix() + "__rand_int__";
        this.command = kind == RawSockets.Command.SET ? List.of("SET", key, data.value(0)) : List.of(kind.name(), key);
        this.options = Stream.<Object>of(
                        program,
                        "-h",
                        server.getHost(),
                        "-p",
                        server.getPort(),
                        "-c",
                        stage.threads(),
                        "-r",
                        data.size())
                .map(String::valueOf)
                .toList();
    }

    /** The program, if it lies beside the server's. */
    public static Optional<Path> find() {
        try {
            Path server = RedisServer.program();
            String name = server.getFileName().toString();
            return Optional.of(server.resolveSibling(name.replace("-server", "-benchmark")))
                    .filter(program -> !program.equals(server) && Files.isExecutable(program));
        } catch (IllegalStateException noServer) {
            return Optional.empty();
        }
    }

    /** It takes a count and no time, so the count follows from the last run. */
    @Override
    public Sample measure(Duration time, DoubleSupplier serverCpuNanos) throws InterruptedException {
        long calls = Math.max(1_000, Math.round(callsPerSecond * (double) time.toNanos() / 1e9));
        List<String> commandLine = new ArrayList<>(options);
        commandLine.addAll(List.of("-n", Long.toString(calls)));
        commandLine.addAll(command);
        double serverCpuBefore = serverCpuNanos.getAsDouble();
        String output = run(commandLine);
        double serverCpu = serverCpuNanos.getAsDouble() - serverCpuBefore;
        Matcher throughput = THROUGHPUT.matcher(output);
        check(throughput.find(), "redis-benchmark gave no throughput: " + output);
        callsPerSecond = Double.parseDouble(throughput.group(1));
        return new Sample(
                calls, Math.round((double) calls * 1e9 / callsPerSecond), 0, Double.NaN, serverCpu, latencies(output));
    }

    /** A second, coarser list follows the first, and adds nothing, because its counts are no higher. */
    private static Histogram latencies(String output) {
        Histogram latencies = Sample.newHistogram();
        PERCENTILE
                .matcher(output)
                .results()
                .forEach(line -> latencies.recordValueWithCount(
                        Math.round(Double.parseDouble(line.group(1)) * 1e6),
                        Math.max(0, Long.parseLong(line.group(2)) - latencies.getTotalCount())));
        return latencies;
    }

    private static String run(List<String> commandLine) throws InterruptedException {
        try {
            Process process =
                    new ProcessBuilder(commandLine).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            check(process.waitFor() == 0, "redis-benchmark failed: " + output);
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
