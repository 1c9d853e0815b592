package io.redjay.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Starts the {@link Storefront} and talks to it. It ends when its input does, so it cannot outlive this JVM. */
final class StorefrontJvm implements AutoCloseable {
    private final Process process;
    private final PrintWriter questions;
    private final BufferedReader answers;

    StorefrontJvm(URI redis, String keyPrefix) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        process = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Storefront.class.getName(), keyPrefix)
                .redirectError(Redirect.INHERIT)
                .start();
        questions = new PrintWriter(process.outputWriter(UTF_8), true);
        answers = process.inputReader(UTF_8);
        questions.println(redis);
    }

    long pid() {
        return process.pid();
    }

    String priceOf(String sku) {
        questions.println(sku);
        // The JVM itself may print to standard output too.
        return answers.lines()
                .filter(line -> line.startsWith(Storefront.ANSWER))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the storefront's JVM ended"))
                .substring(Storefront.ANSWER.length());
    }

    @Override
    public void close() {
        questions.close();
        process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join().destroyForcibly();
    }
}
