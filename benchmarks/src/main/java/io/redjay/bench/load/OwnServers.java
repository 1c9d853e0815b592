package io.redjay.bench.load;

import static io.redjay.bench.report.Unit.BYTES;
import static io.redjay.bench.report.Unit.NANOSECONDS;

import io.redjay.bench.contenders.Address;
import io.redjay.bench.run.ServerInfo;
import io.redjay.bench.run.Servers;
import io.redjay.bench.study.Refusal;
import io.redjay.internal.settings.ServerAddress.Endpoint;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.Response;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.resps.ScanResult;

/** The user's own Redis, which holds other keys. Only those under one random prefix are ever touched. */
final class OwnServers implements Servers, AutoCloseable {
    private static final String PREFIX_START = "redjay-bench-";

    /** Of a fixed length, so that no run's prefix starts another's, and with nothing that SCAN reads as a pattern. */
    private static final Pattern PREFIX = Pattern.compile(PREFIX_START + "[0-9a-f]{12}-");

    private static final int SCAN_PAGE = 1_000;
    private static final int REPLY_TIMEOUT_MILLIS = 5_000;

    private final Address address;
    private final String prefix;
    private final Endpoint seed;
    private final boolean cluster;
    private final List<HostAndPort> primaries;
    private final String description;
    private boolean mayHoldKeys;

    /** Refuses unless the servers answer, and would let the keys be removed again. */
    OwnServers(Address address, String prefix) {
        Refusal.unless(
                PREFIX.matcher(prefix).matches(),
                "That is no prefix of a run. One looks like " + PREFIX_START + "0123456789ab-");
        Refusal.unless(
                address.parts().primaryName() == null, "Sentinels are not supported. Give the address of the primary.");
        this.address = address;
        this.prefix = prefix;
        this.seed = firstThatAnswers();
        try (Jedis jedis = connect(hostOf(seed))) {
            cluster = ifAllowed(jedis::clusterInfo).isPresent();
            primaries = findPrimaries();
            description = "%s at %s, %s; the fastest of 20 PINGs takes %s"
                    .formatted(
                            ifAllowed(() -> ServerInfo.product(jedis)).orElse("A server that refuses INFO"),
                            address,
                            cluster ? primaries.size() + " primaries" : "one server",
                            NANOSECONDS.of(roundTripNanos(jedis)));
            onEach(primary -> primary.scan(ScanParams.SCAN_POINTER_START, ours().count(1)));
            if (!cluster) {
                jedis.unlink(prefix);
            }
        } catch (JedisException e) {
            throw refusal(e);
        }
    }

    static String newPrefix() {
        return PREFIX_START + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits(), 12) + "-";
    }

    private Endpoint firstThatAnswers() {
        List<JedisException> failures = new ArrayList<>();
        for (Endpoint each : address.parts().seeds()) {
            try (Jedis jedis = connect(hostOf(each))) {
                jedis.ping();
                return each;
            } catch (JedisException e) {
                failures.add(e);
            }
        }
        throw refusal(failures.get(0));
    }

    private Refusal refusal(JedisException failure) {
        String remedy = failure instanceof JedisConnectionException
                ? "Check the host and the port, whether the server wants TLS (rediss://), and --cacert."
                : "Check the user, the password, the database number and the user's permissions.";
        return new Refusal("Cannot use %s: %s%n%s".formatted(address, reason(failure), remedy));
    }

    /** The deepest cause, on one line and without the password. */
    String reason(Throwable failure) {
        Throwable deeper = failure.getSuppressed().length > 0 && failure instanceof JedisConnectionException
                ? failure.getSuppressed()[0]
                : failure.getCause();
        if (deeper != null) {
            return reason(deeper);
        }
        String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
        return address.scrub(message).lines().findFirst().orElse("");
    }

    private List<HostAndPort> findPrimaries() {
        if (!cluster) {
            return List.of(hostOf(seed));
        }
        try (var nodes = new ClusterConnectionProvider(
                Set.of(hostOf(seed)), address.jedis().build())) {
            return IntStream.range(0, Protocol.CLUSTER_HASHSLOTS)
                    .mapToObj(nodes::getNode)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
        }
    }

    private static double roundTripNanos(Jedis jedis) {
        long fastest = Long.MAX_VALUE;
        for (int ping = 0; ping < 20; ping++) {
            long start = System.nanoTime();
            jedis.ping();
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        return (double) fastest;
    }

    boolean isCluster() {
        return cluster;
    }

    /**
     * Refuses a load that would pass {@code maxmemory}, where Redis would evict the user's keys or reject their writes.
     * On a cluster, one contender's entries may all lie on one primary.
     */
    void checkRoomFor(int contenders, long bytesEach) {
        long needed = bytesEach + (contenders - 1) * bytesEach / primaries.size();
        for (long free : onEach(primary -> ifAllowed(() -> freeBytes(primary)).orElse(Long.MAX_VALUE))) {
            Refusal.unless(
                    needed <= free,
                    "The load needs about %s on a server that has %s left below its maxmemory. Lower --count or --value-size."
                            .formatted(BYTES.of((double) needed), BYTES.of((double) Math.max(0, free))));
        }
    }

    private static long freeBytes(Jedis primary) {
        Properties memory = ServerInfo.section(primary, "memory");
        long most = Long.parseLong(memory.getProperty("maxmemory", "0"));
        return most == 0 ? Long.MAX_VALUE : most - Long.parseLong(memory.getProperty("used_memory", "0"));
    }

    /** Whoever has it may write. */
    @Override
    public URI uri() {
        mayHoldKeys = true;
        return address.uriOf(seed);
    }

    @Override
    public String namespacePrefix() {
        return prefix;
    }

    /** A server that others use never falls quiet. */
    @Override
    public void awaitQuiet() {}

    /** On new connections, whose handshakes cost the servers far less than a round does. */
    @Override
    public Optional<Duration> cpuTime() {
        try {
            return onEach(primary -> ServerInfo.cpuTime(List.of(primary))).stream()
                    .reduce((sum, next) -> sum.flatMap(time -> next.map(time::plus)))
                    .orElseThrow();
        } catch (JedisException e) {
            return Optional.empty();
        }
    }

    @Override
    public void cleanUp() {
        mayHoldKeys = false;
        System.err.printf("Removed the %,d keys under %s%n", removeKeys(), prefix);
    }

    @Override
    public void close() {
        if (mayHoldKeys) {
            cleanUp();
        }
    }

    /** Goes on until a whole pass finds nothing, since a killed contender's last writes may arrive late. */
    long removeKeys() {
        long total = 0;
        try {
            long removed;
            do {
                removed = findPrimaries().stream().mapToLong(this::removeKeys).sum();
                total += removed;
            } while (removed > 0);
        } catch (JedisException e) {
            throw new Refusal(
                    "Could not remove the keys: %s%nWhen the server is back, run: scripts/bench clean --uri URI %s"
                            .formatted(reason(e), prefix));
        }
        return total;
    }

    private long removeKeys(HostAndPort primary) {
        long removed = 0;
        try (Jedis jedis = connect(primary)) {
            byte[] cursor = ScanParams.SCAN_POINTER_START_BINARY;
            ScanResult<byte[]> page;
            do {
                page = jedis.scan(cursor, ours().count(SCAN_PAGE));
                cursor = page.getCursorAsBytes();
                List<Response<Long>> replies;
                // One at a time, because the keys lie in many slots.
                try (Pipeline pipeline = jedis.pipelined()) {
                    replies = page.getResult().stream().map(pipeline::unlink).toList();
                }
                removed += replies.stream().mapToLong(Response::get).sum();
            } while (!page.isCompleteIteration());
        }
        return removed;
    }

    @Override
    public String description() {
        return description;
    }

    private ScanParams ours() {
        return new ScanParams().match(prefix + "*");
    }

    private <T> List<T> onEach(Function<Jedis, T> question) {
        return primaries.stream()
                .map(primary -> {
                    try (Jedis jedis = connect(primary)) {
                        return question.apply(jedis);
                    }
                })
                .toList();
    }

    private static <T> Optional<T> ifAllowed(Supplier<T> command) {
        try {
            return Optional.of(command.get());
        } catch (JedisDataException e) {
            return Optional.empty();
        }
    }

    private Jedis connect(HostAndPort server) {
        return new Jedis(
                server,
                address.jedis()
                        .serverDefaultProtocol()
                        .socketTimeoutMillis(REPLY_TIMEOUT_MILLIS)
                        .build());
    }

    private static HostAndPort hostOf(Endpoint endpoint) {
        return new HostAndPort(endpoint.host(), endpoint.port());
    }
}
