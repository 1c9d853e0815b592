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
 * One run of the TCK's tests. JUnit counts an excluded test as passed, and only the TCK's log tells them apart.
 *
 * @param excluded class and method, joined by {@code #}
 */
public record TckRun(Result result, List<String> excluded) {

    static TckRun ofCore() throws IOException, URISyntaxException, ClassNotFoundException {
        return of(false);
    }

    /** These need a container, which the TCK finds through its {@code BeanProvider}. */
    public static TckRun ofAnnotations() throws IOException, URISyntaxException, ClassNotFoundException {
        return of(true);
    }

    private static TckRun of(boolean annotations) throws IOException, URISyntaxException, ClassNotFoundException {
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
            return new TckRun(new JUnitCore().run(tests(annotations)), excluded);
        } finally {
            log.removeHandler(exclusions);
        }
    }

    public int testsThatRan() {
        return result.getRunCount() - result.getAssumptionFailureCount() - excluded.size();
    }

    /** Every test class in the TCK's jar: of the annotations, or of all else. */
    private static Class<?>[] tests(boolean annotations)
            throws IOException, URISyntaxException, ClassNotFoundException {
        Path jar = Path.of(CachingTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<Class<?>> classes = new ArrayList<>();
        try (JarFile entries = new JarFile(jar.toFile())) {
            for (String name : entries.stream().map(JarEntry::getName).sorted().toList()) {
                if (name.endsWith("Test.class")
                        && name.contains("/annotation/") == annotations
                        && !name.contains("/Abstract")) {
                    classes.add(Class.forName(name.replace(".class", "").replace('/', '.')));
                }
            }
        }
        classes.removeIf(type ->
                Arrays.stream(type.getMethods()).noneMatch(method -> method.isAnnotationPresent(org.junit.Test.class)));
        return classes.toArray(Class<?>[]::new);
    }
}
