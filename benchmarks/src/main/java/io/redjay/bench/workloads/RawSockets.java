package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisSocketFactory;

/**
 * The limit with one key per entry: what the servers manage on these cores when the client does
 * nothing. Commands are encoded beforehand, and replies are only compared with the bytes that are due.
 */
public final class RawSockets {
    /** What is done to each key. */
    public enum Command {
        GET,
        SET,
        DEL
    }

    private final Stage stage;
    private final Owners owners;
    private final Dataset<String, ?> data;
    private final Wires wires;

    public RawSockets(Stage stage) {
        this(stage, Dataset.strings());
    }

    /** Of strings or of bytes. */
    public RawSockets(Stage stage, Dataset<String, ?> data) {
        this.stage = stage;
        this.owners = new Owners(stage);
        this.data = data;
        this.wires = new Wires();
        encode(Command.SET, Dataset.BATCH).forEach(wires::send);
    }

    /** For one thread. A call sends a batch with each of the commands in turn. */
    public Workload batches(int length, Command... commands) {
        List<List<List<Exchange>>> steps = encode(commands, length);
        Consumer<List<Exchange>> sender = wires::send;
        return thread -> n -> send(steps, (int) (n % steps.get(0).size()), sender);
    }

    public Workload removeAll() {
        List<Exchange> sets = encode(Command.SET, data.size()).get(0);
        List<Exchange> removals = encode(Command.DEL, data.size()).get(0);
        // The replies to the removals count the keys, so nothing is left to read.
        return Sweep.clearing(new Sweep.Target(() -> wires.send(sets), () -> wires.send(removals), () -> 0));
    }

    /** For one thread. A call makes a round trip for each of the commands. */
    public Workload roundTrips(Command... commands) {
        return singles(commands, wires::send);
    }

    /** As {@link #roundTrips}, for many callers, who share one connection to each primary. */
    public Workload multiplexed(Command... commands) {
        return shared(commands, socket -> new BareMultiplexer(socket)::call);
    }

    /** As {@link #multiplexed}, for a long round trip. */
    public Workload pipelined(Command... commands) {
        return shared(commands, socket -> new BarePipeline(socket)::call);
    }

    private Workload shared(Command[] commands, Function<Socket, Consumer<Exchange>> sharing) {
        List<Consumer<Exchange>> connections =
                wires.sockets.stream().map(sharing).toList();
        return singles(commands, one -> connections.get(one.get(0).primary).accept(one.get(0)));
    }

    private Workload singles(Command[] commands, Consumer<List<Exchange>> sender) {
        List<List<List<Exchange>>> steps = encode(commands, 1);
        return thread -> {
            Draws order = Draws.uniform(data.size(), thread);
            return n -> send(steps, order.at(n), sender);
        };
    }

    private static Object send(List<List<List<Exchange>>> steps, int batch, Consumer<List<Exchange>> sender) {
        for (int i = 0; i < steps.size(); i++) {
            sender.accept(steps.get(i).get(batch));
        }
        return sender;
    }

    private List<List<List<Exchange>>> encode(Command[] commands, int length) {
        return Stream.of(commands).map(command -> encode(command, length)).toList();
    }

    /** For each batch, an exchange with each primary that has some of its keys. */
    private List<List<Exchange>> encode(Command command, int length) {
        return data.batches(length)
                .map(batch -> batch.entrySet().stream()
                        .map(entry -> Map.entry(stage.keyPrefix() + entry.getKey(), text(entry.getValue())))
                        .collect(Collectors.groupingBy(entry -> owners.of(entry.getKey())))
                        .entrySet()
                        .stream()
                        .map(share -> encode(command, share.getKey(), share.getValue()))
                        .toList())
                .toList();
    }

    /** A single server takes all keys in one command, and a cluster only one slot's. */
    private Exchange encode(Command command, int primary, List<Map.Entry<String, String>> entries) {
        StringBuilder commands = new StringBuilder();
        StringBuilder replies = new StringBuilder();
        int step = stage.isCluster() ? 1 : entries.size();
        for (int first = 0; first < entries.size(); first += step) {
            int words = 1 + step * (command == Command.SET ? 2 : 1);
            commands.append("*" + words + "\r\n" + bulk((step > 1 && command != Command.DEL ? "M" : "") + command));
            replies.append(
                    switch (command) {
                        case GET -> step > 1 ? "*" + step + "\r\n" : "";
                        case SET -> "+OK\r\n";
                        case DEL -> ":" + step + "\r\n";
                    });
            for (Map.Entry<String, String> entry : entries.subList(first, first + step)) {
                commands.append(bulk(entry.getKey()));
                if (command != Command.DEL) {
                    (command == Command.SET ? commands : replies).append(bulk(entry.getValue()));
                }
            }
        }
        return new Exchange(
                primary,
                commands.toString().getBytes(ISO_8859_1),
                replies.toString().getBytes(ISO_8859_1));
    }

    /** With a character for each byte. */
    private static String text(Object value) {
        return value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : (String) value;
    }

    private static String bulk(String text) {
        return "$" + text.length() + "\r\n" + text + "\r\n";
    }

    /** A connection to each primary. */
    private final class Wires {
        final List<Socket> sockets = stage.primaries().stream()
                .map(primary -> stage.own(new DefaultJedisSocketFactory(primary).createSocket()))
                .toList();
        private byte[] buffer = {};

        void send(List<Exchange> exchanges) {
            try {
                for (int i = 0; i < exchanges.size(); i++) {
                    sockets.get(exchanges.get(i).primary).getOutputStream().write(exchanges.get(i).commands);
                }
                for (int i = 0; i < exchanges.size(); i++) {
                    receive(sockets.get(exchanges.get(i).primary), exchanges.get(i).replies);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void receive(Socket socket, byte[] due) throws IOException {
            if (buffer.length < due.length) {
                buffer = new byte[due.length];
            }
            int length = socket.getInputStream().readNBytes(buffer, 0, due.length);
            check(Arrays.equals(buffer, 0, length, due, 0, due.length), "unexpected replies");
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Exchange(int primary, byte[] commands, byte[] replies) {}
}
