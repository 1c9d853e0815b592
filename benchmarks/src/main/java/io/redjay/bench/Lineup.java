package io.redjay.bench;

import io.redjay.bench.contenders.Labelled;
import io.redjay.bench.measure.Stage;
import io.redjay.bench.measure.Workload;
import io.redjay.bench.run.Entrant;
import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Row;
import io.redjay.bench.run.Row.Goal;
import io.redjay.bench.run.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;

/** Describes a workload and who runs it. {@code C} is what the workload needs of a contender. */
final class Lineup<C extends Labelled> {
    private final String name;
    private final BiFunction<C, Stage, Workload> workload;
    private final List<Entrant> entrants = new ArrayList<>();
    private int entries = 1;
    private Goal goal = Goal.THROUGHPUT;
    private Setting setting = Setting.USUAL;

    Lineup(String name, C redjay, BiFunction<C, Stage, Workload> workload) {
        this.name = name;
        this.workload = workload;
        entrants.add(entrant(redjay, Role.SUBJECT, Entrant.NO_TARGET));
    }

    Lineup<C> peer(C peer, double target) {
        return with(entrant(peer, Role.PEER, target));
    }

    Lineup<C> peer(C peer) {
        return peer(peer, Entrant.NO_TARGET);
    }

    Lineup<C> limit(C limit, double target) {
        return with(entrant(limit, Role.LIMIT, target));
    }

    /** A limit that is no cache, and so brings a workload of its own. */
    Lineup<C> limit(Entrant limit) {
        return with(limit);
    }

    Lineup<C> on(Setting wanted) {
        setting = wanted;
        return this;
    }

    Lineup<C> entriesPerOperation(int count) {
        entries = count;
        return this;
    }

    Lineup<C> goal(Goal wanted) {
        goal = wanted;
        return this;
    }

    Row row(String family, int threads) {
        List<Entrant> byRole =
                entrants.stream().sorted(Comparator.comparing(Entrant::role)).toList();
        return new Row(name + "/" + threads + "t", family, threads, entries, goal, byRole, setting);
    }

    private Entrant entrant(C contender, Role role, double target) {
        return new Entrant(contender.label(), role, target, stage -> workload.apply(contender, stage));
    }

    private Lineup<C> with(Entrant entrant) {
        entrants.add(entrant);
        return this;
    }
}
