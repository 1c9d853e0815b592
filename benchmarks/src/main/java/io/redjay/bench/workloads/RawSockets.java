package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import redis.clients.jedis.DefaultJedisSocketFactory;

/**
 * The limit with one key per entry: what the servers manage on these cores when the client does
 * nothing. Commands are encoded beforehand, and replies are only compared with the bytes that are due.
 */
public final class RawSockets {
    private final Stage stage;
    private final Owners owners;
    private final List<Socket> sockets;
    private final List<Map<String, String>> batches = Dataset.strings().batches();
    private final byte[] buffer = new byte[1 << 20];

    public RawSockets(Stage stage) {
        this.stage = stage;
        this.owners = new Owners(stage);
        this.sockets = stage.primaries().stream()
                .map(primary -> stage.own(new DefaultJedisSocketFactory(primary).createSocket()))
                .toList();
    }

    public Workload getAll() {
        sets(batches).forEach(this::send);
        return sending(gets(batches));
    }

    public Workload putAll() {
        return sending(sets(batches));
    }

    public Workload get() {
        sets(batches).forEach(this::send);
        return multiplexing(gets(singles()));
    }

    public Workload put() {
        return multiplexing(sets(singles()));
    }

    private List<Map<String, String>> singles() {
        return batches.stream()
                .flatMap(batch -> batch.entrySet().stream())
                .map(entry -> Map.of(entry.getKey(), entry.getValue()))
                .toList();
    }

    private Workload multiplexing(List<List<Exchange>> encoded) {
        Map<Socket, BareMultiplexer> multiplexers =
                sockets.stream().collect(Collectors.toMap(socket -> socket, BareMultiplexer::new));
        List<Supplier<Object>> calls = new ArrayList<>();
        encoded.stream()
                .flatMap(List::stream)
                .filter(each -> each.commands.length > 0)
                .forEach(each -> {
                    BareMultiplexer multiplexer = Objects.requireNonNull(multiplexers.get(each.socket));
                    calls.add(() -> multiplexer.call(each));
                });
        return thread -> {
            Draws order = Draws.uniform(calls.size(), thread);
            return n -> calls.get(order.at(n)).get();
        };
    }

    private List<List<Exchange>> gets(List<Map<String, String>> batches) {
        return encode(batches, (key, value) -> "*2\r\n" + bulk("GET") + bulk(key), RawSockets::bulk);
    }

    private List<List<Exchange>> sets(List<Map<String, String>> batches) {
        return encode(batches, (key, value) -> "*3\r\n" + bulk("SET") + bulk(key) + bulk(value), value -> "+OK\r\n");
    }

    private Workload sending(List<List<Exchange>> encoded) {
        return thread -> n -> {
            send(encoded.get((int) (n % encoded.size())));
            return buffer;
        };
    }

    /** For each batch, an exchange with each primary. */
    private List<List<Exchange>> encode(
            List<Map<String, String>> batches, BinaryOperator<String> command, UnaryOperator<String> reply) {
        return batches.stream()
                .map(batch -> IntStream.range(0, sockets.size())
                        .mapToObj(primary -> encode(batch, primary, command, reply))
                        .toList())
                .toList();
    }

    private Exchange encode(
            Map<String, String> batch, int primary, BinaryOperator<String> command, UnaryOperator<String> reply) {
        StringBuilder commands = new StringBuilder();
        StringBuilder replies = new StringBuilder();
        batch.forEach((key, value) -> {
            String redisKey = stage.keyPrefix() + key;
            if (owners.of(redisKey) == primary) {
                commands.append(command.apply(redisKey, value));
                replies.append(reply.apply(value));
            }
        });
        return new Exchange(
                sockets.get(primary),
                commands.toString().getBytes(US_ASCII),
                replies.toString().getBytes(US_ASCII));
    }

    private void send(List<Exchange> exchanges) {
        try {
            for (Exchange exchange : exchanges) {
                exchange.socket.getOutputStream().write(exchange.commands);
            }
            for (Exchange exchange : exchanges) {
                int length = exchange.socket.getInputStream().readNBytes(buffer, 0, exchange.replies.length);
                check(
                        Arrays.equals(buffer, 0, length, exchange.replies, 0, exchange.replies.length),
                        "unexpected replies");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String bulk(String ascii) {
        return "$" + ascii.length() + "\r\n" + ascii + "\r\n";
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    record Exchange(Socket socket, byte[] commands, byte[] replies) {}
}
