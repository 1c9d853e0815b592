package io.redjay.tck;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jsr107.tck.CachingTest;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;

/**
 * One run of the TCK's core tests. JUnit counts an excluded test as passed, and only the TCK's log tells them apart.
 *
 * @param excluded class and method, joined by {@code #}
 */
record TckRun(Result result, List<String> excluded) {

    static TckRun perform() throws IOException, URISyntaxException, ClassNotFoundException {
        List<String> excluded = new ArrayList<>();
        Handler exclusions = new Handler() {
            @Override
            public void publish(LogRecord record) {
                String[] words = String.valueOf(record.getMessage()).split("'", -1);
                if (words[0].contains("EXCLUDING TEST")) {
                    excluded.add(words[1] + "#" + words[3]);
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        Logger log = Logger.getLogger("org.jsr107.tck");
        log.setUseParentHandlers(false);
        log.addHandler(exclusions);
        try {
            return new TckRun(new JUnitCore().run(coreTests()), excluded);
        } finally {
            log.removeHandler(exclusions);
        }
    }

    int testsThatRan() {
        return result.getRunCount() - result.getAssumptionFailureCount() - excluded.size();
    }

    /** Every test class in the TCK's jar, but for those of the annotations, which need a container. */
    private static Class<?>[] coreTests() throws IOException, URISyntaxException, ClassNotFoundException {
        Path jar = Path.of(CachingTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<Class<?>> classes = new ArrayList<>();
        try (JarFile entries = new JarFile(jar.toFile())) {
            for (String name : entries.stream().map(JarEntry::getName).sorted().toList()) {
                if (name.endsWith("Test.class") && !name.contains("/annotation/")) {
                    classes.add(Class.forName(name.replace(".class", "").replace('/', '.')));
                }
            }
        }
        classes.removeIf(type ->
                Arrays.stream(type.getMethods()).noneMatch(method -> method.isAnnotationPresent(org.junit.Test.class)));
        return classes.toArray(Class<?>[]::new);
    }
}
