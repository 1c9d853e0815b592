package io.redjay.tck.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the table of log lines to the calls of loggers in the source. */
class LogLinesTest {
    /** {@code log} ends a fluent call, whose level is chosen at run time and is at most WARN. */
    private static final Map<String, String> LEVELS =
            Map.of("info", "INFO", "warn", "WARN", "error", "ERROR", "log", "WARN");

    private static final List<Line> LOGGED =
            Sources.PUBLISHED.files().stream().flatMap(LogLinesTest::linesOf).toList();

    private static final List<Line> LISTED = Pattern.compile("(?m)^\\| `([^`]+)` \\| (INFO|WARN|ERROR) \\|")
            .matcher(Page.at(Page.ROOT.resolve("docs/operations.md")).text())
            .results()
            .map(row -> new Line(row.group(2), row.group(1)))
            .toList();

    private record Line(String level, String text) {
        boolean explains(Line logged) {
            return level.equals(logged.level) && logged.text.contains(text);
        }
    }

    private record Call(MethodInvocationTree tree, String caller) {}

    @Test
    void everyLineThatIsLoggedHasOneRow() {
        assertThat(LOGGED).isNotEmpty();
        assertThat(LOGGED)
                .filteredOn(line ->
                        LISTED.stream().filter(row -> row.explains(line)).count() != 1)
                .as("lines that need one row in docs/operations.md")
                .isEmpty();
    }

    @Test
    void everyRowIsALineThatIsLogged() {
        assertThat(LISTED).isNotEmpty();
        assertThat(LISTED)
                .filteredOn(row -> LOGGED.stream().noneMatch(row::explains))
                .as("rows of docs/operations.md that nothing logs")
                .isEmpty();
    }

    private static Stream<Line> linesOf(CompilationUnitTree file) {
        List<Call> calls = callsIn(file);
        return calls.stream()
                .flatMap(call -> call.tree().getMethodSelect() instanceof MemberSelectTree method
                                && LEVELS.containsKey(method.getIdentifier().toString())
                                && method.getExpression().toString().matches("(?is)log.*")
                        ? formats(call, calls)
                                .map(format -> new Line(
                                        LEVELS.get(method.getIdentifier().toString()), format))
                        : Stream.empty());
    }

    /** The call's own format, or those that are passed to the method that makes it. */
    private static Stream<String> formats(Call call, List<Call> inFile) {
        Tree format = call.tree().getArguments().get(0);
        if (format instanceof LiteralTree literal) {
            return Stream.of(literal.getValue().toString());
        }
        List<String> passed = inFile.stream()
                .map(Call::tree)
                .filter(other -> other.getMethodSelect().toString().equals(call.caller()))
                .map(other -> other.getArguments().toString())
                .toList();
        return passed.isEmpty() ? Stream.of(format.toString()) : passed.stream();
    }

    private static List<Call> callsIn(CompilationUnitTree file) {
        List<Call> calls = new ArrayList<>();
        new TreeScanner<Void, String>() {
            @Override
            public Void visitMethod(MethodTree method, String outer) {
                return super.visitMethod(method, method.getName().toString());
            }

            @Override
            public Void visitMethodInvocation(MethodInvocationTree call, String caller) {
                calls.add(new Call(call, caller));
                return super.visitMethodInvocation(call, caller);
            }
        }.scan(file, "");
        return calls;
    }
}
