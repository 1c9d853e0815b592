package io.redjay.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.bench.measure.Meter;
import io.redjay.bench.measure.Stage;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** The inside of a contender's JVM: obeys the commands of a {@link WorkerJvm}, one a line, and idles between them. */
public final class Worker {
    /** Sets replies apart from what profilers and libraries print. */
    static final String REPLY = "@reply ";

    enum Command {
        /** Row name, entrant's index, server URI. */
        OPEN,
        /** The limit. Replies whether the JIT settled. */
        WARM_UP,
        /** The time. Replies with a sample. */
        MEASURE,
        CLOSE
    }

    private final BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));

    /** Serves until standard input ends, which it also does when the parent dies. */
    public void serve(List<Row> rows) throws Exception {
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            String[] open = line.split(" ", -1);
            Row row = rows.stream()
                    .filter(each -> each.name().equals(open[1]))
                    .findFirst()
                    .orElseThrow();
            int index = Integer.parseInt(open[2]);
            Stage stage = new Stage(URI.create(open[3]), "c" + index, row.threads());
            serveRow(stage.own(new Meter(row.entrants().get(index).setUp().apply(stage), row.threads())));
            stage.close();
            reply("closed");
        }
    }

    private void serveRow(Meter meter) throws Exception {
        reply("open");
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            String[] words = line.split(" ", -1);
            switch (Command.valueOf(words[0])) {
                case WARM_UP -> reply(String.valueOf(meter.warmUp(Duration.parse(words[1]))));
                case MEASURE -> reply(meter.measure(Duration.parse(words[1])).encode());
                case OPEN -> throw new IllegalStateException("a row is already open");
                case CLOSE -> {
                    return;
                }
            }
        }
    }

    private static void reply(String text) {
        System.out.println(REPLY + text);
    }
}
