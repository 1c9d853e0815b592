package io.redjay.bench.experiments;

import static io.redjay.bench.measure.Workload.check;
import static io.redjay.bench.report.Unit.BYTES;
import static io.redjay.bench.report.Unit.NANOSECONDS;

import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.redjay.RedjayCache;
import io.redjay.RedjayConfiguration;
import io.redjay.bench.contenders.Lettuces;
import io.redjay.bench.contenders.Redjay;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.report.Plot;
import io.redjay.bench.report.Plot.Shape;
import io.redjay.bench.report.Unit;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.ServerInfo;
import io.redjay.bench.workloads.Dataset;
import io.redjay.bench.workloads.Draws;
import io.redjay.bench.workloads.Keys;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import redis.clients.jedis.Jedis;

/** Asks whether a UUID is in a set: a Redjay cache with compact keys, against a Redis set. */
final class UuidSet extends Scaled {
    private static final String REMOTE = "Redjay, near cache off";
    private static final String LETTUCE = "Async Lettuce, Redis set";
    private static final List<String> CONTENDERS = List.of(REDJAY, REMOTE, LETTUCE);
    private static final List<Integer> CALLERS = List.of(1, 10, 100, 1_000);
    private static final String REDIS_BYTES = "B in Redis per entry";

    private final int size = scaled(100_000);

    /** A client's calls on the set. {@code open} comes after the members have been added. */
    private record Calls(Consumer<List<UUID>> add, Runnable open, Predicate<UUID> contains) {}

    UuidSet(double scale) {
        super(Experiment.UUID_SET, scale);
    }

    @Override
    public String title() {
        return "A set of UUIDs";
    }

    /** No one arrival rate suits three contenders so far apart: the slowest would show only its queue. */
    @Override
    public Schedule schedule() {
        Schedule usual = super.schedule();
        return new Schedule(usual.warmUpLimit(), usual.rounds(), usual.roundTime(), Duration.ZERO);
    }

    @Override
    public List<Row> rows() {
        return CALLERS.stream()
                .map(callers -> row(
                        rowOf(callers),
                        callers,
                        1,
                        SINGLE_SERVER,
                        redjay(stage -> lookups(stage, cache(Redjay.DEFAULTS, stage))),
                        peer(REMOTE, stage -> lookups(stage, cache(Redjay.NEAR_CACHE_OFF, stage))),
                        peer(LETTUCE, stage -> lookups(stage, redisSet(stage)))))
                .toList();
    }

    private static String rowOf(int callers) {
        return "uuid-set/" + callers + "t";
    }

    private Calls cache(Redjay redjay, Stage stage) {
        RedjayCache<UUID, Boolean> cache = (RedjayCache<UUID, Boolean>) redjay.cache(
                stage,
                new RedjayConfiguration<UUID, Boolean>()
                        .setTypes(UUID.class, Boolean.class)
                        .setCompactUuidKeys(true));
        return new Calls(
                members -> cache.putAll(members.stream().collect(Collectors.toMap(Function.identity(), each -> true))),
                () -> check(
                        redjay.equals(Redjay.NEAR_CACHE_OFF) || cache.preload(added -> {}) == size,
                        "the near cache does not hold the whole set"),
                cache::containsKey);
    }

    private static Calls redisSet(Stage stage) {
        RedisAsyncCommands<byte[], byte[]> commands =
                Lettuces.connectToServer(stage, ByteArrayCodec.INSTANCE).async();
        byte[] set = (stage.keyPrefix() + "set").getBytes(StandardCharsets.UTF_8);
        return new Calls(
                members -> commands.sadd(
                                set, members.stream().map(UuidSet::bytes).toArray(byte[][]::new))
                        .toCompletableFuture()
                        .join(),
                () -> {},
                member -> commands.sismember(set, bytes(member))
                        .toCompletableFuture()
                        .join());
    }

    private static byte[] bytes(UUID uuid) {
        return ByteBuffer.allocate(16)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .array();
    }

    private Workload lookups(Stage stage, Calls set) {
        List<UUID> members =
                LongStream.range(0, size).mapToObj(Keys.UUIDS.nth()).toList();
        long before = serverBytes(stage);
        for (int first = 0; first < size; first += Dataset.BATCH) {
            set.add().accept(members.subList(first, Math.min(size, first + Dataset.BATCH)));
        }
        set.open().run();
        double bytesEach = (double) (serverBytes(stage) - before) / size;
        check(!set.contains().test(new UUID(0, 0)), "a lookup found a UUID that was never added");
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                Draws draws = Draws.uniform(size, thread);
                return n -> {
                    UUID member = members.get(draws.at(n));
                    check(set.contains().test(member), "a lookup missed a member");
                    return member;
                };
            }

            @Override
            public Map<String, Double> extras() {
                return Map.of(REDIS_BYTES, bytesEach);
            }
        };
    }

    /** All that the server has taken, less its clients' buffers. */
    private static long serverBytes(Stage stage) {
        try (Jedis jedis = new Jedis(stage.primaries().get(0))) {
            Properties memory = ServerInfo.section(jedis, "memory");
            return Long.parseLong(memory.getProperty("used_memory"))
                    - Long.parseLong(memory.getProperty("mem_clients_normal"));
        }
    }

    @Override
    public List<String> findings(List<RowFigures> ended) {
        Readings readings = new Readings(ended);
        List<String> findings = new ArrayList<>();
        for (String contender : CONTENDERS) {
            readings.medianNanos(rowOf(1), contender)
                    .flatMap(median -> readings.extra(rowOf(1), contender, REDIS_BYTES)
                            .map(bytes -> "%s: a lone caller's median is %s, and an entry takes %s in Redis."
                                    .formatted(contender, NANOSECONDS.of(median), BYTES.of(bytes))))
                    .ifPresent(findings::add);
        }
        findings.add(String.format(
                Locale.ROOT,
                "Callers look up random members of a set of %,d, and wait for each answer. Both clients send a UUID as"
                        + " 16 bytes. Redjay has a Redis key for each member; with the near cache it has preloaded"
                        + " them all, and its bytes include what the server keeps to track them.",
                size));
        return findings;
    }

    @Override
    public List<Plot> plots(List<RowFigures> ended) {
        Readings readings = new Readings(ended);
        return List.of(
                new Plot(
                        "uuid-set-throughput",
                        "Lookups per second",
                        Shape.LOG_LINES,
                        Unit.COUNT,
                        "Callers",
                        Readings.labels(CALLERS),
                        Readings.curves(CONTENDERS, CALLERS, UuidSet::rowOf, readings::entriesPerSecond)),
                new Plot(
                        "uuid-set-latency",
                        "Median latency of a lookup",
                        Shape.LOG_LINES,
                        NANOSECONDS,
                        "Callers",
                        Readings.labels(CALLERS),
                        Readings.curves(CONTENDERS, CALLERS, UuidSet::rowOf, readings::medianNanos)));
    }
}
