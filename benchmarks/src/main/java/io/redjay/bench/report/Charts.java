package io.redjay.bench.report;

import static java.util.Objects.requireNonNull;

import io.redjay.bench.run.Entrant.Role;
import io.redjay.bench.run.Figures;
import io.redjay.bench.run.RowFigures;
import io.redjay.bench.run.RowFigures.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.ScriptableObject;

/** Draws SVG with Apache ECharts, which runs inside this JVM. {@code charts.js} says what each chart looks like. */
final class Charts implements AutoCloseable {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";

    private final Context context = Context.enter();
    private final ScriptableObject scope = context.initSafeStandardObjects();

    private record Ratio(double value, String rival) {}

    private record Line(
            String name,
            boolean missed,
            @Nullable Ratio peer,
            @Nullable Ratio limit) {}

    Charts() throws IOException {
        // Some of the library's functions are too long for a JVM method.
        context.setInterpretedMode(true);
        scope.put(
                "written",
                scope,
                new LambdaFunction(
                        scope,
                        "written",
                        2,
                        (cx, caller, self, arguments) ->
                                Unit.valueOf(Context.toString(arguments[0])).of(Context.toNumber(arguments[1]))));
        for (String script : List.of("charts.js", ECHARTS)) {
            context.evaluateString(scope, Resources.text(script), script, 1, null);
        }
    }

    String of(Plot plot) {
        return draw("plot", plot);
    }

    /** Each row's ratio to its best peer, and to its limit. */
    String ratios(List<RowFigures> rows) {
        return draw("ratios", rows.stream().map(row -> line(row.name(), row)).toList());
    }

    /** A few rows, each under the given label, against their best peers. */
    String headline(Map<String, RowFigures> byLabel) {
        return draw(
                "headline",
                byLabel.entrySet().stream()
                        .map(each -> line(each.getKey(), each.getValue()))
                        .toList());
    }

    private static Line line(String name, RowFigures row) {
        return new Line(
                name, row.verdict() == Verdict.MISSED, ratio(row.rival(Role.PEER)), ratio(row.rival(Role.LIMIT)));
    }

    private static @Nullable Ratio ratio(Optional<Figures> rival) {
        return rival.map(each -> new Ratio(requireNonNull(each.ratio()).median(), each.name()))
                .orElse(null);
    }

    private String draw(String chart, Object data) {
        Object[] arguments = {chart, Report.JSON.writeValueAsString(data)};
        return Context.toString(ScriptableObject.callMethod(context, scope, "draw", arguments));
    }

    @Override
    public void close() {
        context.close();
    }
}
