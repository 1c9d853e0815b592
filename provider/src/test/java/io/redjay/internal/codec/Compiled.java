package io.redjay.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** One deployed version of an application: some declarations in their own class loader, and a value made of them. */
record Compiled(URLClassLoader loader) {
    /** The declarations are members of a class {@code app.App}, in which {@code expression} makes the value. */
    static Compiled of(Path parent, String declarations, String expression) throws IOException {
        Path directory = Files.createTempDirectory(parent, "version");
        Path source = Files.writeString(
                directory.resolve("App.java"),
                "package app; import java.io.*; import java.util.*; public class App { " + declarations
                        + " public static Object make() { return " + expression + "; } }");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-cp",
                        directory.toString(),
                        "-d",
                        directory.toString(),
                        source.toString());
        assertThat(status).isZero();
        return new Compiled(new URLClassLoader(new URL[] {directory.toUri().toURL()}, Compiled.class.getClassLoader()));
    }

    Object value() throws ReflectiveOperationException {
        return loader.loadClass("app.App").getMethod("make").invoke(null);
    }

    Values values() {
        return Options.values(o -> o.loader = loader);
    }
}
