package io.redjay.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.bench.measure.Meter;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The inside of a contender's JVM: obeys the commands of a {@link WorkerJvm}, one a line, and idles between them. */
public final class Worker {
    /** Sets replies apart from what profilers and libraries print. */
    static final String REPLY = "@reply ";

    /** Asks for the servers' CPU time, which only the worker knows when to read: a refill must not count. */
    static final String SERVER_CPU = "@server-cpu";

    enum Command {
        /** What the rows are made from. Comes first, and has no reply. */
        ARGUMENTS,
        /** Row name, entrant's index, server URI, namespace. Replies with the retained bytes per entry. */
        OPEN,
        /** The limit. Replies whether the JIT settled. */
        WARM_UP,
        /** The time. Replies with a sample. */
        MEASURE,
        /** The time, and the calls per second. Replies with a sample, or with nothing if there can be none. */
        PACE,
        /** Replies with the workload's extras, as JSON. */
        CLOSE
    }

    private final Iterator<List<String>> commands = new BufferedReader(new InputStreamReader(System.in, UTF_8))
            .lines()
            .map(line -> Stream.of(line.split(" ", -1))
                    .map(word -> URLDecoder.decode(word, UTF_8))
                    .toList())
            .iterator();

    /**
     * Serves until standard input ends, which it also does when the parent dies.
     *
     * @param rowsFrom makes the rows from {@link Launcher#rowArguments}
     */
    public void serve(Function<List<String>, List<Row>> rowsFrom) throws Exception {
        List<Row> rows = rowsFrom.apply(commands.next().stream().skip(1).toList());
        while (commands.hasNext()) {
            List<String> open = commands.next();
            Row row = rows.stream()
                    .filter(each -> each.name().equals(open.get(1)))
                    .findFirst()
                    .orElseThrow();
            Stage stage = new Stage(
                    URI.create(open.get(3)),
                    open.get(4),
                    row.threads(),
                    row.setting().cluster());
            Workload workload =
                    row.entrants().get(Integer.parseInt(open.get(2))).setUp().apply(stage);
            Meter meter = stage.own(new Meter(workload, row.threads(), callers(row.setting()), this::serverCpuNanos));
            reply(workload.retainedBytesPerEntry());
            serveRow(meter);
            String extras = JsonMapper.shared().writeValueAsString(workload.extras());
            stage.close();
            reply(extras);
        }
    }

    private void serveRow(Meter meter) throws Exception {
        while (commands.hasNext()) {
            List<String> words = commands.next();
            switch (Command.valueOf(words.get(0))) {
                case WARM_UP -> reply(meter.warmUp(Duration.parse(words.get(1))));
                case MEASURE ->
                    reply(meter.measure(Duration.parse(words.get(1))).encode());
                case PACE ->
                    reply(meter.pace(Double.parseDouble(words.get(2)), Duration.parse(words.get(1)))
                            .map(paced -> paced.sample().encode())
                            .orElse(""));
                case ARGUMENTS, OPEN -> throw new IllegalStateException("a row is already open");
                case CLOSE -> {
                    return;
                }
            }
        }
    }

    private static ThreadFactory callers(Setting setting) {
        return setting.virtualCallers() ? Thread.ofVirtual().factory() : Executors.defaultThreadFactory();
    }

    private double serverCpuNanos() {
        System.out.println(SERVER_CPU);
        return Double.parseDouble(commands.next().get(0));
    }

    private static void reply(Object text) {
        System.out.println(REPLY + text);
    }
}
