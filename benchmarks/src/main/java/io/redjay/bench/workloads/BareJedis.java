package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisShardedPubSub;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.params.SetParams;

/**
 * Limits for one thread: the round trips that an operation needs, as plain commands on one connection per primary,
 * with no pool, no script and no atomicity.
 */
public final class BareJedis {
    private final Stage stage;
    private final Owners owners;
    private final List<Jedis> connections;
    private final Dataset<String, String> data = Dataset.strings();

    public BareJedis(Stage stage) {
        this.stage = stage;
        this.owners = new Owners(stage);
        this.connections = stage.primaries().stream()
                .map(primary -> stage.own(new Jedis(primary)))
                .toList();
    }

    /** Two round trips. */
    public Workload invoke() {
        return onCounters((jedis, key) -> jedis.set(key, Long.toString(Long.parseLong(jedis.get(key)) + 1)));
    }

    /** One round trip. */
    public Workload replace() {
        return onCounters((jedis, key) ->
                requireNonNull(jedis.set(key, "1", SetParams.setParams().xx())));
    }

    /** One round trip. */
    public Workload putIfAbsent() {
        return onColdKeys((jedis, key) -> requireNonNull(
                jedis.set(key, data.value(0), SetParams.setParams().nx())));
    }

    /** Two round trips: the miss that takes the load lease, and the value. */
    public Workload readThrough() {
        return onColdKeys((jedis, key) -> {
            check(
                    jedis.setGet(key, "loading", SetParams.setParams().nx().px(30_000)) == null,
                    "a cold key was present");
            jedis.set(key, data.value(0));
        });
    }

    /** One round trip, with the event published behind the write, on a shard channel of the same primary. */
    public Workload publishedPut() {
        LongAdder made = new LongAdder();
        LongAdder heard = new LongAdder();
        List<String> channels =
                IntStream.range(0, connections.size()).mapToObj(this::channelOn).toList();
        channels.forEach(channel -> subscribe(channel, heard));
        Draws order = Draws.uniform(data.size(), 0);
        return new Workload() {
            @Override
            public Operation operation(int thread) {
                return n -> {
                    String key = stage.keyPrefix() + data.key(order.at(n));
                    int owner = owners.of(key);
                    Connection connection = connections.get(owner).getConnection();
                    connection.sendCommand(Command.SET, key, data.value(n));
                    connection.sendCommand(Command.SPUBLISH, channels.get(owner), key + data.value(n));
                    made.increment();
                    return connection.getMany(2);
                };
            }

            @Override
            public void afterBurst() {
                ListenedPuts.awaitEvents(heard, made);
                check(heard.sum() == made.sum(), "an event was lost");
            }
        };
    }

    private void subscribe(String channel, LongAdder heard) {
        CompletableFuture<Void> subscribed = new CompletableFuture<>();
        JedisShardedPubSub subscriber = new JedisShardedPubSub() {
            @Override
            public void onSSubscribe(String name, int count) {
                subscribed.complete(null);
            }

            @Override
            public void onSMessage(String name, String message) {
                heard.increment();
            }
        };
        Jedis jedis = stage.own(new Jedis(stage.primaries().get(owners.of(channel))));
        Thread thread = new Thread(() -> subscriber.proceed(jedis.getConnection(), channel), "subscriber");
        thread.start();
        subscribed.join();
        stage.onClose(() -> {
            subscriber.sunsubscribe();
            thread.join();
        });
    }

    private String channelOn(int primary) {
        return Stream.iterate(0, n -> n + 1)
                .map(n -> stage.keyPrefix() + n)
                .filter(channel -> owners.of(channel) == primary)
                .findFirst()
                .orElseThrow();
    }

    public Workload iterate() {
        return Sweep.iterating(sweepable(() -> scan(connections, Command.GET)));
    }

    /** As an iterator must, if it is to remember only one primary's keys. */
    public Workload iterateInTurn() {
        return Sweep.iterating(sweepable(() -> connections.stream()
                .mapToInt(one -> scan(List.of(one), Command.GET))
                .sum()));
    }

    public Workload clear() {
        return Sweep.clearing(sweepable(() -> scan(connections, Command.GET)));
    }

    private Workload onCounters(BiConsumer<Jedis, String> commands) {
        fill("0");
        Draws order = Draws.uniform(data.size(), 0);
        return thread -> n -> send(data.key(order.at(n)), commands);
    }

    private Workload onColdKeys(BiConsumer<Jedis, String> commands) {
        return thread -> n -> send(JCacheWorkloads.coldKey(stage, thread, n), commands);
    }

    private String send(String key, BiConsumer<Jedis, String> commands) {
        String redisKey = stage.keyPrefix() + key;
        commands.accept(connections.get(owners.of(redisKey)), redisKey);
        return redisKey;
    }

    private void fill(String value) {
        int[] sent = new int[connections.size()];
        for (int i = 0; i < data.size(); i++) {
            String redisKey = stage.keyPrefix() + data.key(i);
            int owner = owners.of(redisKey);
            connections.get(owner).getConnection().sendCommand(Command.SET, redisKey, value);
            sent[owner]++;
        }
        for (int i = 0; i < sent.length; i++) {
            connections.get(i).getConnection().getMany(sent[i]);
        }
    }

    private Sweep.Target sweepable(IntSupplier readAll) {
        return new Sweep.Target(() -> fill(data.value(0)), () -> scan(connections, Command.UNLINK), readAll);
    }

    /** Sends the command for every key of the cache, with these primaries at work at once. Returns the count of keys. */
    private int scan(List<Jedis> primaries, Command command) {
        List<Scan> scans = primaries.stream()
                .map(jedis -> new Scan(jedis.getConnection(), command))
                .toList();
        List<Scan> running = new ArrayList<>(scans);
        while (!running.isEmpty()) {
            running.removeIf(scan -> !scan.advance());
        }
        return scans.stream().mapToInt(scan -> scan.keys).sum();
    }

    /** One primary's scan. A page's commands travel with the request for the next page. */
    private final class Scan {
        private final Connection connection;
        private final Command command;
        private int unanswered;
        private boolean pageRequested;
        private int keys;

        Scan(Connection connection, Command command) {
            this.connection = connection;
            this.command = command;
            requestPage(ScanParams.SCAN_POINTER_START);
            flush();
        }

        /** Reads what was asked for last, and asks for more. Returns false at the end. */
        boolean advance() {
            for (Object reply : connection.getMany(unanswered)) {
                check(reply instanceof byte[] || reply instanceof Long, "a scanned key was not there");
            }
            if (!pageRequested) {
                return false;
            }
            List<Object> reply = connection.getObjectMultiBulkReply();
            List<?> page = (List<?>) reply.get(1);
            // A cluster takes one slot a command, so one key.
            page.forEach(key -> connection.sendCommand(command, (byte[]) key));
            unanswered = page.size();
            keys += page.size();
            String cursor = new String((byte[]) reply.get(0), UTF_8);
            pageRequested = false;
            if (!cursor.equals(ScanParams.SCAN_POINTER_START)) {
                requestPage(cursor);
            }
            flush();
            return true;
        }

        private void requestPage(String cursor) {
            connection.sendCommand(Command.SCAN, cursor, "MATCH", stage.keyPrefix() + "*", "COUNT", "1000");
            pageRequested = true;
        }

        /** Jedis has no public flush, but flushes before it reads any number of replies. */
        private void flush() {
            connection.getMany(0);
        }
    }
}
