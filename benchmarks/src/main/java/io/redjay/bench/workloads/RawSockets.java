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
import java.util.function.Supplier;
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
        List<List<List<Exchange>>> steps =
                Stream.of(commands).map(command -> encode(command, length)).toList();
        return thread -> n -> {
            for (int i = 0; i < steps.size(); i++) {
                wires.send(steps.get(i).get((int) (n % steps.get(i).size())));
            }
            return wires;
        };
    }

    public Workload removeAll() {
        List<Exchange> sets = encode(Command.SET, data.size()).get(0);
        List<Exchange> removals = encode(Command.DEL, data.size()).get(0);
        // The replies to the removals count the keys, so nothing is left to read.
        return Sweep.clearing(new Sweep.Target(() -> wires.send(sets), () -> wires.send(removals), () -> 0));
    }

    /** Every caller has its own connections. A call makes a round trip for each of the commands. */
    public Workload roundTrips(Command... commands) {
        return singles(commands, () -> new Wires()::send);
    }

    /** As {@link #roundTrips}, but the callers share one connection to each primary. */
    public Workload multiplexed(Command... commands) {
        List<BareMultiplexer> multiplexers =
                wires.sockets.stream().map(BareMultiplexer::new).toList();
        return singles(
                commands, () -> one -> multiplexers.get(one.get(0).primary).call(one.get(0)));
    }

    private Workload singles(Command[] commands, Supplier<Consumer<List<Exchange>>> senders) {
        List<List<List<Exchange>>> steps =
                Stream.of(commands).map(command -> encode(command, 1)).toList();
        return thread -> {
            Consumer<List<Exchange>> sender = senders.get();
            Draws order = Draws.uniform(data.size(), thread);
            return n -> {
                for (int i = 0; i < steps.size(); i++) {
                    sender.accept(steps.get(i).get(order.at(n)));
                }
                return sender;
            };
        };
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
