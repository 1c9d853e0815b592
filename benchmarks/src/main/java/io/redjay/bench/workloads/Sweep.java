package io.redjay.bench.workloads;

import static io.redjay.bench.measure.Workload.check;

import io.redjay.bench.measure.Workload;
import java.util.function.IntSupplier;

/**
 * An operation on a whole cache. The cache is full only during its own burst, because a SCAN would otherwise
 * also pay for the keys of the other contenders.
 */
record Sweep(Target target, boolean singleShot, Operation sweep) implements Workload {

    /** A cache of {@link Dataset#KEYS} entries. {@code readAll} returns how many it read. */
    record Target(Runnable fill, Runnable clear, IntSupplier readAll) {}

    static Sweep iterating(Target target) {
        return new Sweep(target, false, n -> {
            check(target.readAll().getAsInt() == Dataset.KEYS, "iteration did not give every entry once");
            return target;
        });
    }

    static Sweep clearing(Target target) {
        return new Sweep(target, true, n -> {
            target.clear().run();
            return target;
        });
    }

    @Override
    public Operation operation(int thread) {
        return sweep;
    }

    @Override
    public void beforeBurst() {
        target.fill().run();
    }

    @Override
    public void afterBurst() {
        if (!singleShot) {
            target.clear().run();
        }
        check(target.readAll().getAsInt() == 0, "clear left entries behind");
    }
}
