package io.redjay.bench.experiments;

import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Referee.Schedule;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.Setting;
import io.redjay.bench.study.Study;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** What the experiments share. All rows of one keep their JVMs, so that only the first needs a long warm-up. */
abstract class Scaled implements Study {
    static final String REDJAY = "Redjay";
    static final Setting SINGLE_SERVER = Setting.USUAL.onSingleServer();

    private final Experiment experiment;
    private final double scale;

    Scaled(Experiment experiment, double scale) {
        this.experiment = experiment;
        this.scale = scale;
    }

    @Override
    public final List<String> arguments() {
        return List.of(experiment.label(), String.valueOf(scale));
    }

    @Override
    public Schedule schedule() {
        return new Schedule(Duration.ofSeconds(4), 3, Duration.ofMillis(150));
    }

    final int scaled(int usual) {
        return (int) Math.max(1, Math.round(usual * scale));
    }

    final Row row(String name, int threads, int entries, Setting setting, Entrant... entrants) {
        return new Row(name, experiment.label(), threads, entries, Row.Goal.THROUGHPUT, List.of(entrants), setting);
    }

    static Entrant redjay(Function<Stage, Workload> setUp) {
        return new Entrant(REDJAY, Role.SUBJECT, Entrant.NO_TARGET, setUp);
    }

    static Entrant peer(String name, Function<Stage, Workload> setUp) {
        return new Entrant(name, Role.PEER, Entrant.NO_TARGET, setUp);
    }
}
