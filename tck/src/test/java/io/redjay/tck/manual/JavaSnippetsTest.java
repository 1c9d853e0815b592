package io.redjay.tck.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.tck.manual.Page.Snippet;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class JavaSnippetsTest {
    private static final List<Snippet> SNIPPETS = Page.snippetsIn("java").toList();

    @TempDir
    Path folder;

    @Test
    void everySnippetCompilesWithoutAWarning() throws IOException {
        assertThat(SNIPPETS).hasSizeGreaterThan(1);

        compile(SNIPPETS);
    }

    @Test
    void theReadmesCodeStoresTheKeyThatItNames() throws Exception {
        Snippet first = SNIPPETS.get(0);
        assertThat(first.place()).startsWith("README.md");
        String address = "redis://localhost:6379";
        assertThat(first.code()).contains(address);
        try (RedisServer redis = RedisServer.start();
                Jedis jedis = redis.connect();
                URLClassLoader loader = new URLClassLoader(
                        new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            compile(List.of(new Snippet(
                    first.place(),
                    "java",
                    first.code().replace(address, redis.uri().toString()))));

            ((Runnable) loader.loadClass(packageOf(first) + ".Snippet")
                            .getConstructor()
                            .newInstance())
                    .run();

            assertThat(jedis.keys("*"))
                    .containsExactlyElementsOf(
                            Page.find("the Redis key (\\S+)", first.code()).toList());
        }
    }

    /** Each goes into a package that is named for its place, which the compiler's messages then show. */
    private void compile(List<Snippet> snippets) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Snippet snippet : snippets) {
            Path source =
                    Files.createDirectory(folder.resolve(packageOf(snippet))).resolve("Snippet.java");
            sources.add(Files.writeString(source, "package " + packageOf(snippet) + ";" + inTemplate(snippet.code())));
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter messages = new StringWriter();
        List<String> options = List.of("-proc:none", "-Xlint:unchecked,rawtypes,deprecation", "-Werror");
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
            boolean compiled = javac.getTask(
                            messages, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();

            assertThat(compiled).as("%s", messages).isTrue();
        }
    }

    private static String packageOf(Snippet snippet) {
        return snippet.place().replaceAll("\\W", "_");
    }

    /** A snippet that starts with an annotation holds members, and may leave their bodies out. */
    private static String inTemplate(String code) throws IOException {
        String imports = code.lines().filter(line -> line.startsWith("import ")).collect(joining("\n"));
        String rest = code.replace(imports, "").strip();
        boolean members = rest.startsWith("@");
        try (InputStream template = JavaSnippetsTest.class.getResourceAsStream("Snippet.template")) {
            return new String(template.readAllBytes(), UTF_8)
                    .replace("IMPORTS", imports)
                    .replace("MEMBERS", members ? rest.replace("{ ... }", "{ throw new Error(); }") : "")
                    .replace("STATEMENTS", members ? "" : rest);
        }
    }
}
