package io.redjay.bench;

import io.redjay.bench.experiments.Experiment;
import io.redjay.bench.load.LoadStudy;
import io.redjay.bench.study.Study;
import java.util.List;
import java.util.regex.Pattern;

/** Makes a study again from its {@link Study#arguments}. */
final class Studies {
    private Studies() {}

    static Study from(List<String> arguments) {
        return switch (arguments.get(0)) {
            case Matrix.NAME -> new Matrix(Pattern.compile(arguments.get(1)));
            case LoadStudy.NAME -> LoadStudy.from(arguments);
            default -> Experiment.named(arguments.get(0)).at(Double.parseDouble(arguments.get(1)));
        };
    }
}
