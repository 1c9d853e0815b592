package io.redjay.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.cache.CacheManager;
import redis.clients.jedis.Jedis;

/** As under devtools: one JVM starts the application again and again, each time with a new loader for its classes. */
class RestartTest extends WithRedis {
    @TempDir
    Path classes;

    @Test
    void eachStartGetsValuesOfItsOwnClassesAndLeavesNothingBehind() throws Exception {
        Set<Thread> before = redjaysThreads();
        compile("public record Item(String name) {}");
        assertThat(start("first")).isEqualTo("Item[name=first]");
        assertThat(start("second")).isEqualTo("Item[name=first]");
        compile("public record Item(String label) {}");
        assertThat(start("third")).isEqualTo("Item[label=third]");
        await().untilAsserted(() -> {
            assertThat(before).containsAll(redjaysThreads());
            assertThat(this.<String>ask(Jedis::clientList)).hasLineCount(1);
        });
    }

    private String start(String inDatabase) throws Exception {
        StringBuilder served = new StringBuilder();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?> type = loader.loadClass("Item");
            application.withClassLoader(loader).run(context -> {
                Object item = context.getBean(CacheManager.class)
                        .getCache("items")
                        .get("tea", () -> type.getConstructor(String.class).newInstance(inDatabase));
                served.append(type.cast(item));
            });
        }
        return served.toString();
    }

    private void compile(String source) throws Exception {
        Path file = Files.writeString(classes.resolve("Item.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classes.toString(), file.toString()))
                .isZero();
    }

    private static Set<Thread> redjaysThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("redjay"))
                .collect(Collectors.toSet());
    }
}
