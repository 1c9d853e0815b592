package io.redjay.bench.experiments;

import static java.util.stream.Collectors.joining;

import io.redjay.bench.study.Refusal;
import io.redjay.bench.study.Study;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The experiments, by name. */
public enum Experiment {
    HIT_RATE,
    UUID_SET,
    LARGE_VALUES,
    PIPELINING,
    MILLION;

    public static List<Experiment> chosen(List<String> names) {
        return names.stream()
                .flatMap(name -> name.equals("all") ? Stream.of(values()) : Stream.of(named(name)))
                .distinct()
                .toList();
    }

    public static Experiment named(String name) {
        return Stream.of(values())
                .filter(each -> each.label().equals(name))
                .findFirst()
                .orElseThrow(() -> new Refusal("There is no such experiment. Choose from "
                        + Stream.of(values()).map(Experiment::label).collect(joining(", ")) + ", or all."));
    }

    /** With its usual number of entries times {@code scale}. */
    public Study at(double scale) {
        return switch (this) {
            case HIT_RATE -> new HitRate(scale);
            case UUID_SET -> new UuidSet(scale);
            case LARGE_VALUES -> new LargeValues(scale);
            case PIPELINING -> new Pipelining(scale);
            case MILLION -> new MillionWithTtls(scale);
        };
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
