package io.redjay.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What is logged during one test. */
public final class Log implements BeforeEachCallback, AfterEachCallback {
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private PrintStream original;

    @Override
    public void beforeEach(ExtensionContext context) {
        original = System.err;
        System.setErr(new PrintStream(written, true, UTF_8));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.setErr(original);
        if (context.getExecutionException().isPresent()) {
            original.print(text());
        }
    }

    public String text() {
        return written.toString(UTF_8);
    }

    /** The lines whose message, as opposed to their thread's name, mentions this. */
    public List<String> about(Object subject) {
        return text().lines()
                .filter(line -> line.startsWith("["))
                .map(line -> line.substring(line.indexOf("] ") + 2))
                .filter(line -> line.contains(subject.toString()))
                .toList();
    }
}
